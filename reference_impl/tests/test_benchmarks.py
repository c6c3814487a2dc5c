"""The benchmark command works, and compares only calls that agree. Nothing here judges a time."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"
PAGE = BENCHMARKS.parent.parent / "docs" / "performance.md"
BLOCK = re.compile(r"<!-- \w+ -->.*?<!-- end -->", re.DOTALL)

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


def test_saved_results_replace_the_tables_of_the_docs_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    results = importlib.import_module("results")
    page, text = tmp_path / "page.md", PAGE.read_text(encoding="utf-8")
    page.write_text(text, encoding="utf-8")
    assert "Run `make bench` first" in run(BENCHMARKS / "publish.py", tmp_path, page).stderr
    verdicts = [
        results.Verdict.at_least(1, "gain", {"a": 0.9, "b": 1.5, "c": 0.5}),
        results.Verdict.at_most(2, "growth", {"a": 0.9, "b": 1.5}),
    ]
    for suite in results.SUITES:
        results.Result("a machine", f"new {suite}", verdicts).save(tmp_path, suite)
    assert run(BENCHMARKS / "publish.py", tmp_path, page).returncode == 0
    new = page.read_text(encoding="utf-8")
    assert all(f"\nnew {suite}\n" in new for suite in results.SUITES)
    assert "| gain | at least 1 | 0.50 (c), 0.90 (a) | **missed** |" in new
    assert "| growth | at most 2 | 1.50 (b) | met |" in new
    assert BLOCK.sub("", new) == BLOCK.sub("", text)


def test_an_unknown_backend_is_named():
    done = run(BENCHMARKS, "--against", "nonesuch")
    assert (done.returncode, done.stdout) == (2, "")
    assert "unknown backend 'nonesuch'" in done.stderr
