"""A backend that offers part of the API is judged on that part alone."""

import re
from pathlib import Path

import pytest

from tensordict_conformance import CannotRun
from tensordict_conformance.commands import options
from tensordict_conformance.model.missing import next_steps, reason_for
from tensordict_conformance.running.runner import Runner
from tensordict_spec import load, select

PLUGINS = """
from tensordict_conformance.backends.reference import Reference

class Few(Reference):
    kinds = ["dense"]
    lacks = {"dense": ["holds-objects", "devices"]}
    offers = [f"TensorDictBase.{name}" for name in ("set", "keys", "select", "__getitem__")]
    unsupported = {"*(inplace=)": "Not yet."}

    def build(self, kind, data, batch_size, **options):
        assert not options and "left" not in repr(data)
        return super().build(kind, data, batch_size)

class Misspelt(Reference):
    package = "tensordict"
    lacks = {"dense": ["hold-objects"]}
    offers = ["sclae"]

    def batch_size(self, container):
        return tuple(container.batch_size)
"""


@pytest.fixture(scope="module")
def spec():
    return load()


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("partial_plugins.py").write_text(PLUGINS)


def test_a_case_that_needs_what_the_backend_lacks_is_unsupported(plugins, spec):
    names = [f"TensorDictBase.{name}" for name in ("set", "keys", "select")]
    cases = [case for case in select(spec, names, ["standard"]) if case.type != "crossed"]
    with Runner("plugin:partial_plugins:Few", jobs=1) as runner:
        run = runner.run(cases)
    said = {
        re.sub(r"TensorDictBase\.|\[dense\]", "", case.id): result.message or result.status
        for case, result in run.results
    }
    assert not run.wrong
    assert said["set::locked"] == "Needs `lock_`, which the backend does not offer."
    assert said["set::inplace"] == said["set::signature"] == "Needs `set(inplace=)`. Not yet."
    assert "holds-objects" in said["set::objects"] and "devices" in said["set::device"]
    # `old.sum()` is a tensor's method here.
    assert said["set::shares"] == "pass"
    # The shared set-ups do without text, names and a device, unless the promise is about them.
    assert said["keys::top-level"] == said["select::keeps"] == "pass"
    assert "holds-objects" in said["keys::leaves-only"]


def test_the_advice_counts_only_cases_that_need_nothing_further():
    needs = [["lock_"]] * 4 + [["lock_", "unlock_"]] * 3 + [["clone"], ["lock_", "a", "b"]]
    assert next_steps([*map(reason_for, needs), "The backend has no lazy kind."]) == [
        "`lock_` would let 4 more cases run",
        "`lock_` and `unlock_` would let 7 more cases run",
        "`clone` would let 1 more case run",
    ]


def test_the_smoke_test_names_each_fault_of_a_plug_in(plugins, tdspec):
    done = tdspec("run", "-b", "plugin:partial_plugins:Misspelt", "--smoke")
    assert done.code == 1
    assert "'sclae' in `offers` matches nothing. Did you mean 'scale'?" in done.out
    assert "'hold-objects' in `lacks`" in done.out


def test_kind_and_exclude_narrow_a_selection(spec):
    cases = select(spec, ["TensorDictBase.get", "TensorDictBase.flip"], thorough=True)

    def kept(kinds=None, excluded=None):
        narrowed = options.narrowed(spec, cases, kinds, excluded)
        return {case.id.removeprefix("TensorDictBase.") for case in narrowed}

    lazy, dense = kept(["lazy"]), kept(["dense"])
    assert {"get::reads[lazy]", "get::signature", "get::leaf@lazy"} <= lazy
    assert dense - lazy >= {"get::reads[dense]", "get::leaf@locked"}
    assert lazy - dense >= {"get::reads[lazy]", "get::leaf@lazy"}
    rest = kept(excluded=["topic:shape", "*::*@*", "TensorDictBase.get::reads"])
    assert "get::missing[lazy]" in rest
    assert not [id for id in rest if re.search("flip|@|::reads", id)]
    for wrong in ({"kinds": ["sparse"]}, {"excluded": ["sparse"]}):
        with pytest.raises(CannotRun, match="'sparse'"):
            kept(**wrong)
