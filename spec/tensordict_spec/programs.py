"""The Python of a crossed case: one part from its situation, and one from its sample."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterable
from functools import cache

from .model import Relation, Sample, Situation
from .spec import Spec

# The fixture that makes the operands, and that every relation draws on.
SCENE = "scene"
_WORD = re.compile(r"(?<![\w.\"'])[A-Za-z_]\w*")


def words(code: str) -> set[str]:
    """The names in `code`, less those of attributes."""
    return set(_WORD.findall(code))


def operands_of(spec: Spec, sample: Sample) -> list[str]:
    """The operands that a sample takes. It always takes `td`."""
    used = set(re.findall(_WORD.pattern + r"\b(?!=[^=])", sample.call))  # Not keywords.
    return [name for name in spec.operands if name == "td" or name in used]


def call_function(spec: Spec, sample: Sample) -> str:
    """The sample as a function `call`, whose parameters are its operands."""
    lines = sample.call.split("\n")
    try:
        last = ast.parse(sample.call).body[-1]
    except (SyntaxError, IndexError):  # Lint reports it, and the case fails.
        last = None
    if isinstance(last, ast.Expr):
        line, column = lines[last.lineno - 1].encode(), last.col_offset
        lines[last.lineno - 1] = (line[:column] + b"return " + line[column:]).decode()
    return _function(f"call({', '.join(operands_of(spec, sample))})", "\n".join(lines))


def sample_program(spec: Spec, sample: Sample) -> str:
    """Defines the call and its operands, and then runs the situation's `check`."""
    names = operands_of(spec, sample)
    values = ", ".join(f"{name}={spec.operands[name].code}" for name in names)
    parts = [
        f"effect, origin, not_kept = {sample.effect!r}, {sample.values!r}, {sample.ignores}",
        f"leaf_dtype = torch.{sample.dtype or 'float32'}",
        _function("plain_operands()", f"return dict({values})"),
        call_function(spec, sample),
    ]
    if sample.leaf:
        parts.append(_function(f"on_leaf(x, y, {', '.join(names)})", f"return {sample.leaf}"))
    return with_helpers(spec, [SCENE], [*parts, "check()"])


def situation_program(spec: Spec, relation: Relation, situation: Situation, check: str) -> str:
    """Defines `check`, and the situation's parts under the names of their fields."""
    parts = [f"ignored = {relation.ignores + situation.ignores}"]
    if situation.only:
        parts.append(f"only = [{situation.only!r}]")
    for name in ("given", "build"):
        if code := getattr(situation, name):
            parts.append(_function(f"{name}(td)", f"{code}\nreturn td"))
    for name, field in (("given_operands", "given_operands"), ("new_operands", "operands")):
        if replaced := getattr(situation, field):
            values = ", ".join(f"{key}={code}" for key, code in replaced.items())
            parts.append(_function(f"{name}(td, other=None, **_)", f"return dict({values})"))
    if situation.through:
        parts.append(_function("through(call, operands)", situation.through))
    if situation.stand_in:
        parts.append(_function("stand_in(x)", f"return {situation.stand_in}"))
    return with_helpers(spec, [SCENE, *relation.uses], [*parts, _function("check()", check)])


def with_helpers(spec: Spec, fixtures: Iterable[str], parts: list[str]) -> str:
    """`parts`, after those definitions of the fixtures that they use and do not replace."""
    offered: dict[str, str] = {}
    for name in fixtures:
        offered |= _definitions(spec.fixtures[name].code)
    own = "\n\n".join(parts)
    for name in re.findall(r"(?m)^(?:def )?(\w+)(?:\(| =)", own):
        offered.pop(name, None)
    needed: set[str] = set()
    waiting = words(own) & offered.keys()
    while waiting:
        needed |= waiting
        waiting = (words("\n".join(offered[name] for name in waiting)) & offered.keys()) - needed
    return "\n\n".join([*(code for name, code in offered.items() if name in needed), own])


def _function(head: str, body: str) -> str:
    return f"def {head}:\n{textwrap.indent(body, '    ')}"


@cache
def _definitions(code: str) -> dict[str, str]:
    """The source of each top-level statement, by the name that it binds."""
    found: dict[str, str] = {}
    lines = code.split("\n")
    for node in ast.parse(code).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        source = "\n".join(lines[first - 1 : node.end_lineno])
        if isinstance(node, ast.Import | ast.ImportFrom):
            found |= {alias.asname or alias.name: source for alias in node.names}
        elif isinstance(node, ast.Assign):
            found[ast.unparse(node.targets[0])] = source
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = source
    return found
