"""What each status means, and that one case cannot spoil another."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tensordict_conformance.reports.scripts import script_for
from tensordict_conformance.running.runner import Runner
from tensordict_spec import load, select

TIMEOUT = 8


@pytest.fixture(scope="module")
def pids(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pids")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOY_PIDS", str(folder))
        yield folder


@pytest.fixture(scope="module")
def runner(toy, pids):
    with Runner(toy.backend, timeout=TIMEOUT) as runner:
        yield runner


def results(runner, toy, *patterns):
    run = runner.run(select(toy.spec, patterns))
    return {case.id.partition("::")[2]: result for case, result in run.results}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def all_ended(pids):
    """No process that left its id is still running. One that nobody has reaped does not count."""
    for file in pids.iterdir():
        try:
            state = Path(f"/proc/{file.name}/stat").read_text().rpartition(")")[2].split()[0]
        except OSError:
            continue
        if state != "Z":
            return False
    return True


def test_kept_promises_of_every_type_pass(runner, toy):
    found = results(runner, toy, "scale")
    assert [result.status for result in found.values()] == ["pass"] * 6


def test_broken_promises_of_every_type_fail(runner, toy):
    found = results(runner, toy, "bad", "is_toy")
    assert {result.status for result in found.values()} == {"fail"}
    assert found["value[dense]"].actual == "{'a': [2.0, 2.0]}\n"
    assert "The control must go through" in found["control[dense]"].message
    assert "factor=2" in found["shrinks[dense]"].message
    assert "'datatype' is not parameter number 1" in found["signature"].message


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("crash", "crash"),
        ("exit", "fail"),
        ("noise", "pass"),
        ("hang", "timeout"),
        ("set-up", "error"),
        ("absent", "skipped"),
        ("litter", "pass"),
    ],
)
def test_a_rough_case_costs_only_itself(runner, toy, pids, name, status):
    found = results(runner, toy, f"rough::{name}", "rough::clean")
    assert [result.status for result in found.values()] == [status, "pass"]
    wait_until(lambda: all_ended(pids))


def test_hanging_ranks_leave_no_process_and_the_next_case_runs(runner, toy, pids):
    before = len(list(pids.iterdir()))
    found = results(runner, toy, "ranks::hang", "ranks::exchange", "ranks::second")
    assert [result.status for result in found.values()] == ["timeout", "pass", "fail"]
    assert "rank 0: pass.\nrank 1: fail." in found["second"].message
    assert len(list(pids.iterdir())) == before + 4
    wait_until(lambda: all_ended(pids))


def test_a_killed_runner_leaves_no_process(toy, tmp_path):
    pids = tmp_path / "pids"
    pids.mkdir()
    options = ["-b", toy.backend, "--spec", toy.file, "-s", "rough::hang"]
    command = [sys.executable, "-m", "tensordict_conformance", "run", *options]
    environment = os.environ | {"TOY_PIDS": str(pids), "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment) as process:
        try:
            wait_until(lambda: len(list(pids.iterdir())) == 2)
        finally:
            process.kill()
    wait_until(lambda: all_ended(pids))


@pytest.mark.parametrize(
    ("pattern", "error"),
    [
        ("scale::multiplies", None),
        ("scale::negative", None),
        ("ranks::exchange", None),
        ("bad::value", "actual: {'a': [2.0, 2.0]}"),
        ("bad::silent", "no error was raised"),
        ("bad::always", "zero factor"),
        ("bad::shrinks", "factor=2"),
        ("ranks::second", "actual: 1"),
        ("is_toy", "'datatype' is not parameter number 1"),
    ],
)
def test_a_script_repeats_its_case_by_itself(runner, toy, tmp_path, pattern, error):
    (case,) = select(toy.spec, [pattern])
    text = script_for(case, runner.targets)
    assert "import tensordict_" not in text and "from tensordict_" not in text
    (tmp_path / "script.py").write_text(text)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "script.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == (1 if error else 0), done.stderr
    assert (error or "") in done.stderr


@pytest.mark.parametrize("stride", [11, pytest.param(1, marks=pytest.mark.long)])
def test_an_empty_backend_passes_no_case_of_the_spec(tmp_path, stride):
    (tmp_path / "tensordict").mkdir()
    (tmp_path / "tensordict" / "__init__.py").touch()
    with Runner(f"path:{tmp_path}") as empty:
        cases = select(load())
        run = empty.run(cases[::stride])
        # One script of each shape: that takes in the builder of every kind.
        for case in {(case.type, case.kind, case.ranks): case for case in cases}.values():
            compile(script_for(case, empty.targets), case.id, "exec")
    assert len(run.results) == len(cases[::stride])
    assert [case.id for case, result in run.results if result.status == "pass"] == []
