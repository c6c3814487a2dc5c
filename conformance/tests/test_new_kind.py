"""A kind that implements only the primitives gets every method from the base class."""

import os
from pathlib import Path

import pytest

from tensordict_conformance.running.runner import Runner
from tensordict_spec import load, select

FOLDER = Path(__file__).parent / "data" / "columns"


@pytest.mark.parametrize("kind", ["columns", "copies"])
@pytest.mark.parametrize("stride", [11, pytest.param(1, marks=pytest.mark.long)])
def test_a_kind_made_of_the_primitives_passes_the_suite(kind, stride, monkeypatch):
    assert len((FOLDER / f"{kind}.py").read_text().splitlines()) < 100
    monkeypatch.syspath_prepend(FOLDER)
    monkeypatch.setenv("PYTHONPATH", str(FOLDER), prepend=os.pathsep)
    cases = select(load([FOLDER / "kind.yaml"]), [f"*::*[{kind}]"])
    with Runner("columns", jobs=1) as runner:
        run = runner.run(cases[::stride])
    assert [(case.id, result.actual or result.message) for case, result in run.wrong] == []
    passed = {case.topic for case, result in run.results if result.status == "pass"}
    assert passed >= {"mapping", "batch", "locking", "indexing", "shape", "pointwise"}
