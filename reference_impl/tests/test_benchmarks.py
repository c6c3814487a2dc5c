"""The benchmark command works, and compares only calls that agree. Nothing here judges a time."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"

# The reference, but for one method.
CHEAT = """
import sys
import tensordict_ref
import tensordict_ref.nn

tensordict_ref.TensorDict.unsqueeze = lambda self, dim: self
sys.modules["tensordict"] = tensordict_ref
sys.modules["tensordict.nn"] = tensordict_ref.nn
"""

EVERY_ROW = """
import operations, scaling, stopwatch

for name, (call, plain) in operations.ROWS.items():
    effect = stopwatch.prepare(0, call, 13)
    assert effect != "None", name
    assert plain is None or effect == stopwatch.prepare(0, plain, 13), name
for code in scaling.ROWS.values():
    assert stopwatch.peak_bytes(code, 100) > 0, code
"""


def run(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_each_row_does_the_work_of_its_dicts():
    done = run("-m", "tensordict_ref", "-c", EVERY_ROW, cwd=BENCHMARKS)
    assert done.returncode == 0, done.stderr


def test_prints_markdown_until_a_backend_does_other_work(tmp_path):
    (tmp_path / "tensordict").mkdir()
    (tmp_path / "tensordict" / "__init__.py").write_text(CHEAT)
    suites = ["--suite", "footprint", "--suite", "operations", "--rounds", "1"]
    rows = ["-s", "empty tensordict", "-s", "unsqueeze"]
    done = run(BENCHMARKS, "--against", f"path:{tmp_path}", *suites, *rows)
    assert f"|  | reference | path:{tmp_path} |\n| --- | ---: | ---: |\n| empty" in done.stdout
    assert done.returncode == 2
    assert "the row 'unsqueeze' is not fair" in done.stderr


def test_an_unknown_backend_is_named():
    done = run(BENCHMARKS, "--against", "nonesuch")
    assert (done.returncode, done.stdout) == (2, "")
    assert "unknown backend 'nonesuch'" in done.stderr
