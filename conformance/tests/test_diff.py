"""What `tdspec diff` reports, and how it ends."""

import json
import shutil
import sys
from pathlib import Path

import pytest

VALUE, DTYPE, PASSES = "bad::value[dense]", "bad::dtype[dense]", "scale::multiplies[dense]"
NEGATIVE = "scale::negative[dense]"
PROGRAM = "from tensordict import TensorDict, scale as times\n\ntimes(TensorDict({'a': 1}, []))\n"


def failure(actual, **fields):
    return {"status": "fail", "actual": actual, **fields}


def test_a_diff_lists_what_changed_in_the_names_that_a_project_uses(tdspec, saved):
    same, other = "bad::equality[dense]", "scale::double"
    old = {PASSES: "pass", VALUE: "xfail", DTYPE: failure("1"), same: failure("at 0x1f")}
    new = {PASSES: failure("7"), VALUE: "pass", DTYPE: failure("2"), same: failure("at 0x2e")}
    old["scale::zero[dense]"], new["scale::zero[dense]"] = "unsupported", "pass"
    files = saved("old", old | {other: "pass"}), saved("new", new | {other: "skipped"})
    done = tdspec("diff", *files, "--json", "changes.json")
    listed = json.loads(Path("changes.json").read_text())["changes"]
    assert [(change["promise"], change["change"]) for change in listed] == [
        ("scale::multiplies", "broken"),
        ("bad::value", "mended"),
        ("bad::dtype", "different"),
        ("scale::zero", "added"),
    ]
    assert done.code == 1
    for text in ("scale  broken multiplies", "ADDED 1 cases", "1 not compared"):
        assert text in done.out
    for text in (Path(".tdspec/diff.txt").read_text(), tdspec("diff", *files, "--details").out):
        assert "Each leaf is multiplied" in text and "fail: 7" in text

    other = "is_toy::signature"
    files = (
        saved("old", {VALUE: "xfail", other: "pass"}),
        saved("new", {VALUE: "pass", other: "fail"}),
    )
    Path("app.py").write_text("import tensordict\ntensordict.scale()  # Not is_toy.\n")
    narrowed = tdspec("diff", *files, "--uses", "app.py")
    assert narrowed.code == 0 and "bad  app.py:2" in narrowed.out
    assert "is_toy" not in narrowed.out

    Path("app.py").write_text("import torch\ntorch.ones(2).scale().bad()\n")
    nothing = tdspec("diff", *files, "--uses", "app.py")
    assert nothing.code == 0 and "uses none" in nothing.out and "1 of 1 files" in nothing.out


NO_ERROR = failure("(no error)", source="scale(td, -1)")


@pytest.mark.parametrize(
    ("id", "old", "new", "change", "effect"),
    [
        (PASSES, "pass", failure("7"), "broken", "value"),
        (PASSES, "pass", failure("AssertionError: at ('a',)\n  x.py:1: f()"), "broken", "value"),
        (PASSES, "pass", failure("KeyError: 'a'"), "broken", "raises"),
        (PASSES, "pass", failure("UserWarning: x\n  x.py:1: f()"), "broken", "warning"),
        (PASSES, "pass", "crash", "broken", "raises"),
        (PASSES, "pass", "fail", "broken", "unknown"),
        (PASSES, failure("Odd: no\n  <check 3>:1: f()"), "pass", "mended", "raised"),
        (PASSES, failure("7", line=3), failure("8", line=1), "broken", "value"),
        (PASSES, failure("KeyError", line=1), failure("8", line=3), "different", "raised"),
        (NEGATIVE, "pass", NO_ERROR, "broken", "raised"),
        (NEGATIVE, NO_ERROR, "pass", "mended", "raises"),
        ("scale::zero[dense]", "pass", failure("(no warning)"), "broken", "warning"),
    ],
)
def test_a_change_is_told_by_what_a_program_would_notice(
    tdspec, saved, id, old, new, change, effect
):
    tdspec("diff", saved("old", {id: old}), saved("new", {id: new}), "--json", "changes.json")
    (found,) = json.loads(Path("changes.json").read_text())["changes"]
    assert (found["change"], found["effect"]) == (change, effect)


def test_values_come_first_and_an_error_promise_names_its_error(tdspec, saved):
    old = saved("old", {NEGATIVE: "pass", VALUE: "pass"})
    new = saved("new", {NEGATIVE: NO_ERROR, VALUE: failure("[/bold]\x1b[2J")})
    out = tdspec("diff", old, new, "--details").out
    assert out.index("Gives another value\n  bad") < out.index("Used to raise\n  scale")
    assert "Raises ValueError when: The factor is negative." in out and "[/bold]\\x1b[2J" in out


def test_both_modes_name_the_line_that_a_broken_copy_breaks(tdspec, toy, saved):
    shutil.copytree(toy.backend.removeprefix("path:"), "copy")
    with open("copy/tensordict/__init__.py", "a") as file:
        file.write("scale = lambda td, factor=2: td\n")
    Path("app.py").write_text(PROGRAM)
    read = tdspec("diff", saved("old", {PASSES: "pass"}), "path:copy", "--uses", "app.py")
    command = ["-s", PASSES, "-s", "is_toy", "--", sys.executable, "app.py"]
    traced = tdspec("diff", toy.backend, "path:copy", *command)
    for done in (read, traced):
        assert done.code == 1 and "1 cases compared" in done.out
        assert "Gives another value\n  scale  app.py:3  broken multiplies" in done.out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "-c", "import tensordict; exit(3)"], "it exited with 3"),
        ([sys.executable, "-c", PROGRAM + "exit(3)"], "it exited with 3"),
        ([sys.executable, "-c", PROGRAM + "import sys; sys.setprofile(None)"], "profile hook"),
        ([sys.executable, "-c", "import tensordict"], "made no call"),
        ([sys.executable, "-I", "-c", "pass"], "no process that could be traced"),
        (["no-such-program"], "cannot run no-such-program"),
    ],
)
def test_a_trace_that_went_wrong_is_no_clean_result(
    tdspec, toy, saved, monkeypatch, command, cause
):
    monkeypatch.setenv("PYTHONPATH", toy.backend.removeprefix("path:"))
    same = saved("same", {PASSES: "pass"})
    done = tdspec("diff", same, same, "--", *command)
    assert done.code == 2 and cause in done.err


def test_a_trace_of_another_copy_is_refused(tdspec, toy):
    shutil.copytree(Path(toy.backend.removeprefix("path:"), "tensordict"), "tensordict")
    done = tdspec("diff", toy.backend, toy.backend, "--", sys.executable, "-c", PROGRAM)
    assert done.code == 2 and "and not from path:" in done.err
