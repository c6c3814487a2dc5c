"""Where the reference does the work of a public name. `__module__` only gives its public path."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from types import FunctionType
from typing import Any

import tensordict_ref
from tensordict_conformance.checks.signature import locate
from tensordict_ref._core.torch_functions import HANDLERS

ROOT = Path(tensordict_ref.__file__).resolve().parent
Location = tuple[Path, int]


@cache
def definition_of(name: str) -> Location | None:
    """The file and line for an entry. A `torch` function's is its namesake's, or its handler's."""
    last = name.rpartition(".")[2]
    for path in [last, f"TensorDictBase.{last}"] if name.startswith("torch.") else [name]:
        try:
            owner, value = locate(f"tensordict_ref.{path}")
        except (AttributeError, ImportError):
            continue
        if found := _of_function(value):
            return found
        if not inspect.isclass(owner) or inspect.isclass(value):
            return _binding(last, value)
        return next(filter(None, (_in_class(cls, last) for cls in owner.__mro__)), None) or (
            _binding(owner.__name__, owner)
        )
    return _of_function(HANDLERS.get(locate(name)[1])) if name.startswith("torch.") else None


def _of_function(value: Any, follow: bool = True) -> Location | None:
    for attribute in ("__func__", "fget", "func"):
        value = getattr(value, attribute, value)
    function = inspect.unwrap(value) if isinstance(value, FunctionType) else None
    if not isinstance(function, FunctionType):
        return None
    file, line = Path(function.__code__.co_filename).resolve(), function.__code__.co_firstlineno
    if not file.is_relative_to(ROOT):
        return None
    # For one of a family, such as `cos = unary("cos")`, this is the function that makes it.
    node = next(n for n in _statements(_tree(file).body) if (n.end_lineno or 0) >= line)
    if follow and file.name == "_base.py":
        names = {**function.__globals__, "cls": tensordict_ref.TensorDictBase}
        callees = (_of_function(call, False) for call in _called(node, names))
        return next((c for c in callees if c and "_ops" in c[0].parts), (file, node.lineno))
    return file, node.lineno


def _called(node: ast.stmt, names: dict[str, Any]) -> Iterator[Any]:
    """The functions of other modules that a short `def` hands its work to."""
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            head, *rest = ast.unparse(call.func).split(".")
            yield reduce(lambda value, part: getattr(value, part, None), rest, names.get(head))


def _binding(name: str, value: Any) -> Location | None:
    """The statement that defines a class or a constant."""
    for module_name in sorted(sys.modules):
        module = sys.modules[module_name]
        if module_name.startswith("tensordict_ref") and vars(module).get(name) is value:
            file = Path(module.__file__ or "").resolve()
            if node := _binder(_tree(file).body, name):
                return file, node.lineno
    return None


def _in_class(cls: type, name: str) -> Location | None:
    if not (found := _binding(cls.__name__, cls)):
        return None
    node = _binder(getattr(_binder(_tree(found[0]).body, cls.__name__), "body", []), name)
    return (found[0], node.lineno) if node else None


def _binder(body: list[ast.stmt], name: str) -> ast.stmt | None:
    for node in body:
        if isinstance(node, ast.If) and (inner := _binder(node.orelse + node.body, name)):
            return inner
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            return node
        if isinstance(node, ast.Assign | ast.AnnAssign):
            names = [n for n in ast.walk(node) if isinstance(n, ast.Name)]
            if any(n.id == name and isinstance(n.ctx, ast.Store) for n in names):
                return node
    return None


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those of a module, with each class and `if` replaced by the statements in it."""
    for node in body:
        if isinstance(node, ast.ClassDef | ast.If):
            yield from _statements(node.body + getattr(node, "orelse", []))
        else:
            yield node


@cache
def _tree(file: Path) -> ast.Module:
    return ast.parse(file.read_text(encoding="utf-8"))
