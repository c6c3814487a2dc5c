"""A set-up that several promises share must not shut out a backend that holds no objects."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .model import Entry
from .spec import Spec

_TRAIT = "holds-objects"
_BUILDERS = ("make", "dense", "TensorDict")
_OPTIONS = ("device", "names", "batch_size")


def set_up_faults(spec: Spec, entry: Entry) -> Iterator[tuple[str, tuple[str, ...]]]:
    needs = [*entry.needs, *(need for name in entry.uses for need in spec.fixtures[name].needs)]
    if _TRAIT in needs or spec.origins[entry.name].topic == "non_tensor":
        return
    shared = [(entry.given or "", "given"), *((spec.fixtures[f].code, "uses") for f in entry.uses)]
    for code, field in shared:
        try:
            texts = list(_stored_texts(ast.parse(code)))
        except SyntaxError:  # Another rule reports it.
            continue
        if texts:
            mend = f'write `{texts[0]!r} if has("{_TRAIT}") else ...`, or add {_TRAIT} to `needs`'
            yield f"the shared set-up stores text on every backend: {mend}", (field,)


def _stored_texts(node: ast.AST) -> Iterator[str]:
    """The strings that the code puts in containers, outside functions and `if has(...)`."""
    match node:
        case ast.FunctionDef() | ast.Lambda():
            return
        case ast.If(test) | ast.IfExp(test) if _TRAIT in ast.unparse(test):
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), args, named) if name in _BUILDERS:
            for value in [*args[:1], *(k.value for k in named if k.arg not in _OPTIONS)]:
                yield from _texts(value)
        case ast.Call(ast.Attribute(attr="set" | "set_non_tensor"), [_, value, *_]):
            yield from _texts(value)
        case ast.Assign([ast.Subscript(ast.Name("td"))], value):
            yield from _texts(value)
    for child in ast.iter_child_nodes(node):
        yield from _stored_texts(child)


def _texts(value: ast.expr) -> Iterator[str]:
    match value:
        case ast.Constant(str(text)):
            yield text
        case ast.Dict(_, items) | ast.List(items):
            for item in items:
                yield from _texts(item)
