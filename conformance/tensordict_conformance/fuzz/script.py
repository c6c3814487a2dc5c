"""What a random program has found, as a script that needs only torch and a backend."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from ..checks.sequences.catalog import published, with_helpers
from .compare import Disagreement
from .model import Step

_IMPORTS = {
    "functools.": "import functools",
    "math.": "import math",
    "Any": "from typing import Any",
    "np.": "import numpy as np",
    "tensordict.": "import tensordict",
    "torch.": "import torch",
    "TensorDict": "from tensordict import TensorDict",
    **{f"{name}(": f"from torch import {name}" for name in ("arange", "ones", "tensor", "zeros")},
}
_READERS = {
    "keys": "sorted({}.keys())",
    "shape": "{}.shape",
    "kind": "type({}).__name__",
    "dtype": "{}.dtype",
    "values": "{}.tolist()",
    "names": "{}.names",
    "device": "{}.device",
    "lock": "{}.is_locked",
}


def program(found: Disagreement) -> str:
    """The statements, and a last line that shows the difference."""
    lines = [_statement(step, outcome_raised) for step, outcome_raised in _steps(found)]
    if found.aspect not in ("raises", "error-class"):
        lines.append(f"print({_probe(found)})")
    return "\n".join(lines)


def script(found: Disagreement, backends: Sequence[str]) -> str:
    body = with_helpers(published(), f"\n{program(found)}")
    source = (Path(__file__).parent / "worker" / "helpers.py").read_text(encoding="utf-8")
    # A helper calls only those above it.
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and re.search(rf"(?<![\w.]){node.name}\b", body):
            body = f"{ast.unparse(node)}\n\n\n{body}"
    imports = [line for name, line in _IMPORTS.items() if name in body]
    notes = [f"# {name!a} gives {seen!a}" for name, seen in zip(backends, found.seen)]
    return "\n".join([*notes, *imports, "", "", body, ""])


def _steps(found: Disagreement) -> list[tuple[Step, bool]]:
    """Each step, and whether the script must go on after its error."""
    shows_error = found.aspect in ("raises", "error-class")
    last = len(found.steps) - 1
    return [
        (s, n in found.raised and not (shows_error and n == last))
        for n, s in enumerate(found.steps)
    ]


def _statement(step: Step, raises: bool) -> str:
    code = step["code"]
    if raises:
        code = f"try:\n{textwrap.indent(code, '    ')}\nexcept Exception:\n    pass"
    return f"{step['operand']}\n{code}" if "operand" in step else code


def _probe(found: Disagreement) -> str:
    value, path = found.variable, ""
    one, two = (outcome["variables"][value] for outcome in found.outcomes)
    for key in found.path.split("/")[1:]:
        if one[path]["kind"] == "collection":
            return found.variable
        value, path = f"{value}.get({key!r})", f"{path}/{key}"
    if found.aspect == "readable":
        return f"{value}.to_dict()"
    differing = [a for a in _READERS if (one[path].get(a), two[path].get(a)) == found.seen]
    if not differing or {one[path]["kind"], two[path]["kind"]} & {"object", "collection"}:
        return value
    return _READERS[found.aspect if found.aspect in differing else differing[0]].format(value)
