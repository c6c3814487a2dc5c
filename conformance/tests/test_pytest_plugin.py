import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def run_pytest(tmp_path, toy):
    def run(*arguments, suite=True):
        chosen = [f"--tdspec-backend={toy.backend}", f"--tdspec-spec={toy.file}"] * suite
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *chosen, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_it_is_inert_unless_asked_for(run_pytest, tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert 'tensordict_conformance.pytest_plugin' in sys.modules\n"
        "    assert not {'torch', 'tensordict_spec', 'pydantic'} & set(sys.modules)\n"
    )
    assert "\n1 passed" in run_pytest("-q", suite=False).stdout


def test_ids_are_case_ids_and_statuses_carry_over(run_pytest, tmp_path):
    known = "deviations: [{reason: Known., cases: ['bad::dtype[dense]']}]"
    Path(tmp_path, "known.yaml").write_text(known)
    ids = ["scale::multiplies[dense]", "bad::value[dense]", "bad::dtype[dense]", "rough::absent"]
    done = run_pytest("-v", "--tdspec-deviations=known.yaml", *ids)
    for id, word in zip(ids, ["PASSED", "FAILED", "XFAIL", "SKIPPED"]):
        assert f"\n{id} {word}" in done.stdout
    assert done.returncode == 1
    assert "{'a': [2.0, 2.001]}" in done.stdout and ".tdspec/failures" in done.stdout


def test_a_selection_that_matches_nothing_exits_2(run_pytest):
    done = run_pytest("--tdspec-select=nonesuch")
    assert done.returncode == 2
    assert "no case matches 'nonesuch'" in done.stdout + done.stderr
