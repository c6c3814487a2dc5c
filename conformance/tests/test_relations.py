"""Each relation holds on the reference, and fails once a fault of its sort is planted."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tensordict_conformance.reports.scripts import script_for
from tensordict_conformance.running.runner import Runner
from tensordict_spec import Cross, load, select

# For each relation: a case, the method to spoil, the fault, and how the failure starts.
PROOFS = {
    "same-as-dense": ("fliplr::plain@lazy", "fliplr", "flips_lazy", "Wrong values"),
    "classes-survive": ("fliplr::plain@class-inside", "fliplr", "loses_classes", "Wrong class"),
    "equal-forms": ("flip::one@negative-dims", "flip", "misreads_negative", "Wrong values"),
    "any-key": ("fliplr::plain@keys-of-formats", "fliplr", "drops_a_key", "Wrong keys"),
    "ragged-rows": ("detach::plain@ragged", "detach", "repeats_a_member", "Wrong values"),
    "counts-add-up": ("numel::plain@counted-ragged-batch", "numel", "miscounts", "Wrong values"),
    "batch-without-leaves": ("fliplr::plain@no-keys", "fliplr", "forgets_the_batch", "Wrong batch"),
    "all-or-nothing": ("update_::all@other-of-wrong-shape", "update_", "writes_then_fails", "Wro"),
    "same-as-fresh": ("fliplr::plain@consolidated", "fliplr", "stale_when_consolidated", "Wrong"),
    "module-as-fresh": (
        "nn.TensorDictSequential.forward::plain-step@module-reset",
        "reset_out_keys",
        "is_no_reset",
        "Wrong keys",
    ),
    "saved-afterwards": ("flip::one@then-consolidated", "flip", "unpicklable", "TypeError"),
    "lock-holds": ("del_::leaf@under-lock", "del_", "breaks_the_lock", "Wrong keys"),
    "contents-follow-rows": ("fliplr::plain@text-rows", "fliplr", "leaves_text_behind", "Wrong"),
    "numbers-ignore-contents": ("abs::plain@beside-text", "abs", "skips_beside_text", "Wrong"),
    "copies-work-alike": ("cpu::plain@deep-copied-params", "__deepcopy__", "copies_badly", "Wrong"),
    "freed": ("fliplr::plain@dropped", "fliplr", "leaks", "AssertionError: Not freed: td"),
    "blocks-end-alike": ("view::flat@exit-stack", "__exit__", "forgets_the_block", "Wrong keys"),
    "blocks-restore": ("view::flat@interrupted", "__exit__", "swallows", "AssertionError: The"),
    "same-as-with-copies": ("fliplr::plain@leaf-twice", "fliplr", "doubles_shared", "Wrong values"),
    "keeps-to-its-effect": ("clone::deep@watched", "clone", "is_no_copy", "Wrong values at td"),
    "moved-to-the-bit": ("clone::deep@special-floats", "clone", "loses_negative_zero", "Wrong val"),
    "any-layout": ("clone::deep@strided", "clone", "ignores_strides", "Wrong values"),
    "torch-on-each-leaf": ("sum::first@float-dtypes", "sum", "goes_through_half", "Wrong values"),
    "same-as-eager": ("clone::deep@inference-mode", "clone", "wrong_in_inference_mode", "Wrong"),
    "same-under-settings": ("flip::one@default-dtype", "flip", "takes_default_dtype", "Wrong dt"),
    "same-as-loop": ("fliplr::plain@vmap", "fliplr", "wrong_under_vmap", "Wrong values"),
    "same-gradient": ("flip::one@backward-lazy", "flip", "detaches_lazy", "Wrong values"),
    "same-every-time": ("memmap::anonymous@threads", "memmap", "reorders", "Wrong order"),
    "order-without-hashes": ("clone::deep@other-hashes", "clone", "orders_by_hash", "Wrong order"),
    "last-save-wins": ("memmap::reloaded@over-the-same", "memmap", "keeps_the_first_save", "Wrong"),
}


@pytest.fixture(scope="module")
def spec():
    return load()


@pytest.fixture(scope="module")
def runner():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "data" / "planted"), os.pathsep)
        with Runner(jobs=1) as runner:
            yield runner


def case_of(spec, id):
    (case,) = select(spec, [id if id.startswith("nn.") else f"TensorDictBase.{id}"])
    return case


def test_every_relation_has_a_proof(spec):
    settings = Cross(spec).settings
    proved = [settings[id.partition("@")[2]].relation.relation for id, *_ in PROOFS.values()]
    assert proved == list(PROOFS) and set(proved) == spec.relations.keys()


@pytest.mark.parametrize("relation", PROOFS)
def test_a_relation_catches_a_fault_of_its_sort(spec, runner, relation):
    id, method, fault, start = PROOFS[relation]
    case = case_of(spec, id)
    assert runner.run_case(case).status == "pass"
    result, _ = runner.watch(case, ("planted:run_with", [method, fault]))
    assert result.status == "fail" and result.message.startswith(start), result


def test_a_situation_that_cannot_be_built_is_unsupported_and_fails_its_own_case(spec, runner):
    watcher = ("planted:run_with", ["consolidate", "refuses"])
    (building,) = select(spec, ["situations::build@consolidated"])
    assert (
        runner.watch(case_of(spec, "clone::deep@consolidated"), watcher)[0].status == "unsupported"
    )
    assert runner.watch(building, watcher)[0].message.startswith("NotImplementedError")


def test_the_plain_case_must_succeed_and_an_error_names_its_frame(spec, runner):
    case = case_of(spec, "flip::one@lazy")
    result = runner.run_case(replace(case, code=case.code.replace("flip(last)", "flip(9)")))
    assert result.status == "fail" and "This is the plain case" in result.message
    assert ".py:" in result.frame and not result.frame.startswith("/")


@pytest.mark.parametrize(("spoilt", "code"), [("pass", 0), ("td.zero_()", 1)])
def test_a_script_repeats_a_crossed_case(spec, runner, tmp_path, spoilt, code):
    case = case_of(spec, "flip::one@text-rows-tensorclass")
    given = case.given.replace("def build(td):\n", f"def build(td):\n    {spoilt}\n")
    (tmp_path / "script.py").write_text(script_for(replace(case, given=given), runner.targets))
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "script.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    assert ("Wrong values at result" in done.stderr) == bool(code)
