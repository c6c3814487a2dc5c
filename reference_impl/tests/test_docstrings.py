import runpy
from pathlib import Path

TOOL = Path(__file__).parents[2] / "tools" / "docstrings.py"


def test_public_docstrings_are_the_summaries_of_the_spec():
    drifts = runpy.run_path(str(TOOL))["drifts"]
    assert [drift.name for drift in drifts(["*"])] == [], "run `make generated`"
