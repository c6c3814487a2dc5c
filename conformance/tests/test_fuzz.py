import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tensordict_conformance.backends.upstream import DEVIATIONS
from tensordict_conformance.fuzz.compare import compare
from tensordict_conformance.fuzz.explanations import Explanation, read_explanations
from tensordict_conformance.fuzz.migration import OPERATIONS
from tensordict_spec import loader

PUBLISHED = loader.API
# The reference, but `flip` leaves the order as it is.
FAULTY = """
from tensordict_ref import *
from tensordict_ref import utils

flip = TensorDict.flip
TensorDict.flip = lambda self, dims: flip(flip(self, dims), dims)
__version__ = "1.0"
"""
STEP = {"operation": "TensorDictBase.flip::one", "code": "old, td = td, td.flip([0])"}


@pytest.fixture
def tdspec(tdspec, monkeypatch):
    """The programs are made of the published samples."""
    monkeypatch.setattr(loader, "API", PUBLISHED)
    return tdspec


def outcome(*values, error=()):
    root = {"kind": "dense", "keys": ["a"], "shape": [2], "names": [None], "lock": False}
    td = {"": root, "/a": {"kind": "tensor", "shape": [2], "values": list(values)}}
    return {"variables": {"td": td}, "error": list(error), "message": ""}


def aspects(first, second):
    return [found.aspect for found in compare([STEP], [first], [second])[1]]


def test_a_planted_fault_is_found_and_shrunk_to_a_script(tdspec, tmp_path):
    (tmp_path / "faulty" / "tensordict").mkdir(parents=True)
    (tmp_path / "faulty" / "tensordict" / "__init__.py").write_text(FAULTY)
    options = "--against", "reference", "--operations", 2000, "--show", 1, "--json", "found.json"
    result = tdspec("fuzz", "--backend", "path:faulty", *options)
    assert result.code == 1
    found = json.loads(Path("found.json").read_text())
    assert found["operations"] >= 2000
    assert all(re.search("flip|rot90", group["operation"]) for group in found["unexplained"])
    group = found["unexplained"][0]
    assert group["aspect"] == "values"
    assert ["like-torch" in side["facts"] for side in group["sides"]] == [False, True]

    script = Path(group["script"])
    steps = script.read_text().rpartition("\n\n\n")[2].splitlines()
    assert re.search("flip|rot90", steps[-2])
    assert len(steps) <= 4
    wrong = "import sys, runpy; sys.path.insert(0, 'faulty'); runpy.run_path(sys.argv[1])"
    printed = [
        subprocess.run([sys.executable, *how, script], capture_output=True, check=True).stdout
        for how in (["-c", wrong], ["-m", "tensordict_ref"])
    ]
    assert printed[0] != printed[1]


def test_a_backend_agrees_with_itself(tdspec):
    result = tdspec("fuzz", "--against", "reference", "--operations", 200)
    assert result.code == 0
    assert "0 disagreements explained, 0 unexplained" in result.out
    assert not list(Path().glob("saved-*"))


def test_rounding_is_no_disagreement():
    nan = float("nan")
    assert aspects(outcome(1.0, nan), outcome(1.0000001, nan)) == []
    assert aspects(outcome(1.0, nan), outcome(1.001, nan)) == ["values"]


def test_errors_agree_if_one_clause_catches_both():
    index = outcome(error=["IndexError", "LookupError"])
    assert aspects(index, outcome(error=["ValueError", "IndexError", "LookupError"])) == []
    assert aspects(index, outcome(error=["KeyError", "LookupError"])) == ["error-class"]
    assert aspects(index, outcome()) == ["raises"]


def test_an_explanation_does_not_excuse_the_other_backend():
    known = Explanation(
        verdict="bug",
        reason="It raises.",
        operations=["flip"],
        aspects=["raises"],
        it={"shows": "^TypeError"},
        other={"facts": ["like-torch"]},
    )
    (found,) = compare([STEP], [outcome(2.0, 1.0)], [outcome(error=["TypeError"])])[1]
    assert not known.matches(found, 1)
    found.like_torch = [True, False]
    assert known.matches(found, 1)
    assert not known.matches(found, 0)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "format: 2\nexplanations:\n"
            "- {verdict: bug, reason: A, operations: [getitem-mask], aspects: [keys]}",
            "'getitem-mask' is not an operation",
        ),
        ("format: 99\nexplanations: []", "known.yaml"),
        ("format: 2\ninclude: [absent.yaml]", "absent.yaml"),
        (
            "format: 1\nexplanations:\n"
            "- {verdict: bug, reason: A, operations: [flp], aspects: [keys]}",
            "'flp' is not an operation",
        ),
    ],
)
def test_a_bad_file_of_explanations_is_refused(tdspec, text, named):
    Path("known.yaml").write_text(text)
    result = tdspec("fuzz", "--against", "reference", "--explanations", "known.yaml")
    assert result.code == 2
    assert named in result.err


def test_a_later_release_includes_the_explanations_that_still_hold():
    earlier, later = (
        {known.reason for known in read_explanations(DEVIATIONS / f"tensordict-{release}" / "fuzz")}
        for release in ("0.15.7", "0.16.2")
    )
    assert later
    assert later < earlier


def test_each_shipped_explanation_has_a_condition():
    shipped = read_explanations(DEVIATIONS / "tensordict-0.15.7" / "fuzz")
    assert shipped
    for known in shipped:
        assert known.it.facts or known.it.shows, known.reason
        assert known.other.facts or known.other.shows, known.reason


def test_each_operation_of_format_1_stands_for_samples():
    for globs in OPERATIONS.values():
        Explanation(verdict="bug", reason="A", operations=globs, aspects=["keys"])


@pytest.mark.parametrize(
    ("name", "meant", "other"),
    [
        ("set", "set::replace", "set::inplace"),
        ("getitem-mask", "__getitem__::mask", "__getitem__::slice"),
        ("setitem", "__setitem__::index", "__setitem__::number"),
        ("reduce", "sum::first", "sum::whole"),
        ("flip", "flip::one", "fliplr::plain"),
    ],
)
def test_an_explanation_of_format_1_covers_the_same_calls(tmp_path, name, meant, other):
    text = f"explanations: [{{verdict: bug, reason: A, operations: [{name}], aspects: [values]}}]"
    (tmp_path / "known.yaml").write_text(f"format: 1\n{text}")
    (known,) = read_explanations(tmp_path)
    for sample, is_covered in ((meant, True), (other, False)):
        step = STEP | {"operation": f"TensorDictBase.{sample}"}
        (found,) = compare([step], [outcome(1.0, 2.0)], [outcome(2.0, 1.0)])[1]
        assert known.matches(found, 0) == is_covered
