"""Which of the API's names a project's source mentions. The source is parsed, never run."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tensordict_spec import Problem, SpecError

from ..collect import files_under, read_source
from ..errors import CannotRun

_SUFFIXES = (".py", ".ipynb")
_ARITHMETIC: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
_SYNTAX: dict[type, str] = {
    ast.USub: "neg",
    ast.Invert: "invert",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.In: "contains",
    ast.NotIn: "contains",
    ast.For: "iter",
    ast.comprehension: "iter",
    ast.With: "enter exit",
}
_SUBSCRIPTS: dict[type, str] = {ast.Load: "getitem", ast.Store: "setitem", ast.Del: "delitem"}


def mentioned(paths: Iterable[Path]) -> set[str]:
    """The identifiers in Python files and notebooks, and the special methods that they imply."""
    words: set[str] = set()
    for root in paths:
        if not (files := files_under(root, _SUFFIXES, _SUFFIXES)):
            raise CannotRun(f"{root} holds no Python file or notebook")
        for path in files:
            for source in _cells(path) if path.suffix == ".ipynb" else [read_source(path)]:
                words.update(_words(source))
    return words


def is_used(entry: str, words: set[str]) -> bool:
    """Whether the words name the entry.

    Functions return containers whose class the caller never names, so a container's member counts
    by itself. A member of a module class, such as `forward`, or of torch needs its owner too.
    """
    *owners, name = entry.split(".")
    needs_owner = owners == ["torch"] or (len(owners) > 1 and owners[0] == "nn")
    return name in words and (not needs_owner or owners[-1] in words)


def _cells(path: Path) -> list[str]:
    try:
        cells = json.loads(read_source(path))["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise SpecError(Problem(path, 1, "this is not a notebook")) from None


def _words(source: str) -> Iterator[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        # A cell with magics, or a newer Python. Too many names are safer than too few.
        yield from re.findall(r"[^\W\d]\w*", source)
        return
    for node in ast.walk(tree):
        yield from _names(node)
        yield from (f"__{name}__" for name in _implied(node).split())


def _names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
            return name.split(".")
        case ast.ImportFrom(module=str(name)):
            return name.split(".")
        case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
            return [name]
    return []


def _implied(node: ast.AST) -> str:
    match node:
        case ast.BinOp(op=op) if name := _ARITHMETIC.get(type(op)):
            return f"{name} r{name}"
        case ast.AugAssign(op=op) if name := _ARITHMETIC.get(type(op)):
            return f"i{name}"
        case ast.Subscript(ctx=context):
            return _SUBSCRIPTS[type(context)]
        case ast.Call(ast.Name("len" | "abs" | "bool" | "iter" | "repr" as builtin)):
            return builtin
    return _SYNTAX.get(type(node), "")
