from pathlib import Path

import yaml

from tensordict_conformance.model.results import Identity, Result, Run
from tensordict_conformance.reports.causes import Failure, by_cause, by_reason
from tensordict_conformance.reports.known_update import Listing
from tensordict_spec import Case

CALLS = ["flip", "roll", "tile", "cat", "pad", "sum", "view", "split", "stack", "where"]
SITUATIONS = ["lazy", "named", "locked", "typed", "vmap", "text", "empty", "sparse", "h5", "nan"]
IDS = [f"{call}::one@{situation}" for call in CALLS for situation in SITUATIONS]
NAMES = Result("fail", "Wrong names at result['agent']")


def error(text, frame="base.py:check"):
    return Result("fail", f"{text}\n  base.py:7: raise", frame=frame)


def failures(results):
    return [Failure.of(id, "shape", result) for id, result in results.items()]


def groups(results):
    return [finding.ids for finding in by_cause(failures(results), IDS)]


def run_of(results):
    pairs = [
        (Case(id, id.partition("::")[0], "crossed", topic="shape"), results.get(id, Result("pass")))
        for id in dict.fromkeys([*IDS, *results])
    ]
    return Run("toy", Identity("toy", "1", "", "2", "3"), pairs)


def test_errors_group_by_frame_and_message_whatever_the_input():
    assert groups(
        {
            "flip::one@lazy": error("KeyError: no key 'obs' in a batch of [3, 2]"),
            "roll::one@text": error("KeyError: no key 'label' in a batch of [6]"),
            "tile::one@lazy": error("KeyError: no key 'obs' in a batch of [3]", "lazy.py:get"),
            "flip::one@h5": error("KeyError: the file is closed"),
        }
    ) == [["flip::one@lazy", "roll::one@text"], ["tile::one@lazy"], ["flip::one@h5"]]


def test_wrong_facts_group_by_call_or_by_situation():
    of_call = ["cat::one@lazy", "cat::one@named", "torch.cat::one@typed"]
    of_situation = ["flip::one@text", "roll::one@text"]
    results = dict.fromkeys(of_call + of_situation, NAMES)
    results["pad::one@text"] = Result("fail", "Wrong values at result")
    assert groups(results) == [of_call, of_situation, ["pad::one@text"]]


def test_a_situation_that_mostly_fails_is_one_cause_whatever_the_symptoms():
    results = {f"{call}::one@vmap": error(f"ValueError: no {call}") for call in CALLS[:4]}
    assert groups(results | {"sum::one@vmap": NAMES}) == [[*results, "sum::one@vmap"]]


def test_a_known_reason_takes_the_failures_that_share_its_cause_and_no_others():
    known = Result("xfail", f"Loses names.\n{NAMES.message}")
    results = {"cat::one@lazy": known, "cat::one@typed": NAMES, "flip::one@lazy": NAMES}
    found = [(finding.reason, finding.ids) for finding in by_reason(failures(results), IDS)]
    assert found == [
        ("Loses names.", ["cat::one@lazy", "cat::one@typed"]),
        ("", ["flip::one@lazy"]),
    ]


def test_a_folder_of_deviations_is_updated_file_by_file(tmp_path):
    listed = "deviations:\n- reason: {}\n  cases: ['{}']\n"
    (tmp_path / "joins.yaml").write_text(listed.format("Loses names.", "cat::one@lazy"))
    (tmp_path / "mended.yaml").write_text(listed.format("Was wrong.", "sum::one@lazy"))
    results = dict.fromkeys(["cat::one@lazy", "cat::one@typed", "pad::names[lazy]"], NAMES)
    results |= {"flip::one@h5": error("OSError: closed"), "roll::one@nan": error("TypeError: no")}
    written = Listing(tmp_path).updated({}, run_of(results))
    found = {
        file.name: [tuple(item.values()) for item in yaml.safe_load(text)["deviations"]]
        for file, text in written.items()
    }
    assert found == {
        "mended.yaml": [],
        "shape.yaml": [("Not yet explained.", ["pad::names[lazy]"])],
        "situations.yaml": [
            ("Not yet explained.", ["flip::one@h5"]),
            ("Not yet explained.", ["roll::one@nan"]),
            ("Loses names.", ["cat::one@typed"]),
        ],
    }


def test_a_run_shows_one_finding_and_one_script_for_a_bug_in_many_situations(
    tdspec, monkeypatch, tmp_path
):
    monkeypatch.undo()  # The published spec, in place of the toy's.
    monkeypatch.chdir(tmp_path)
    Path("spoilt.py").write_text(SPOILT)
    chosen = ["-s", "TensorDictBase.fliplr::*@lazy*", "--json", "out.json"]
    run = tdspec("run", "-b", "module:spoilt", *chosen)
    failed = [case for case in run.json["cases"] if case["status"] == "fail"]
    assert run.code == 1 and len(failed) > 2 and run.out.count("FAIL ") == 1
    assert "td.fliplr()" in run.out and f"causes of the {len(failed)} failures: 1" in run.out
    (script,) = Path(".tdspec").glob("failures/*/*.py")
    assert [case["script"] for case in failed if "script" in case] == [str(script)]


SPOILT = """
import tensordict_ref
from tensordict_ref import *

def __getattr__(name):
    return getattr(tensordict_ref, name)

LazyStackedTensorDict.fliplr = lambda self: self
"""


def test_causes_lists_what_fails_on_one_backend_and_passes_on_another(tdspec, toy, saved):
    newer = saved("newer", {"bad::value[dense]": "pass", "bad::dtype[dense]": "fail"})
    chosen = ["-s", "bad::value", "-s", "bad::dtype", "-s", "scale::multiplies"]
    run = tdspec("causes", toy.backend, newer, *chosen, "--json", "out.json")
    assert run.code == 0 and "and pass on newer 1.0: 1, in 1 cases" in run.out
    assert [cause["cases"] for cause in run.json["causes"]] == [["bad::value[dense]"]]
    assert tdspec("causes", newer, "-s", "scale::multiplies").code == 2
