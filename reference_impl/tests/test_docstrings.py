import ast
import runpy
from pathlib import Path

import tensordict_ref

TOOL = Path(__file__).parents[2] / "tools" / "docstrings.py"


def test_public_docstrings_are_the_summaries_of_the_spec():
    drifts = runpy.run_path(str(TOOL))["drifts"]
    assert [drift.name for drift in drifts(["*"])] == [], "run `make generated`"


def test_the_tool_finds_where_a_docstring_goes():
    tool = runpy.run_path(str(TOOL))
    for value in (tensordict_ref.TensorDictBase.get, tensordict_ref.cat, tensordict_ref.TensorDict):
        tree = ast.parse(tool["_file_of"](value).read_text("utf-8"))
        assert ast.get_docstring(tool["_definition"](tree, value), clean=False) == value.__doc__
