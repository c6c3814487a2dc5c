"""The signatures that entries spell out."""

from __future__ import annotations

import ast
from functools import cache
from inspect import Parameter
from typing import Any, NamedTuple


class Slot(NamedTuple):
    """A parameter: its name, its `inspect.Parameter` kind and the source text of its default."""

    name: str
    kind: Any
    default: str | None = None

    @property
    def is_positional(self) -> bool:
        return self.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)

    @property
    def is_variadic(self) -> bool:
        return self.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


@cache
def parse(signature: str) -> tuple[Slot, ...]:
    """The parameters of a signature such as `(key, *, inplace=False)`. Raises `SyntaxError`."""
    function = ast.parse(f"def f{signature}: pass").body[0]
    if not isinstance(function, ast.FunctionDef) or function.name != "f":
        raise SyntaxError("expected parameters in parentheses")
    args = function.args

    def slot(arg: ast.arg, kind: Any, default: ast.expr | None = None) -> Slot:
        return Slot(arg.arg, kind, ast.unparse(default) if default else None)

    positional: list[tuple[ast.arg, Any]] = [
        *((arg, Parameter.POSITIONAL_ONLY) for arg in args.posonlyargs),
        *((arg, Parameter.POSITIONAL_OR_KEYWORD) for arg in args.args),
    ]
    defaults = [None] * (len(positional) - len(args.defaults)) + [*args.defaults]
    slots = [slot(arg, kind, default) for (arg, kind), default in zip(positional, defaults)]
    if args.vararg:
        slots.append(slot(args.vararg, Parameter.VAR_POSITIONAL))
    slots += [slot(a, Parameter.KEYWORD_ONLY, d) for a, d in zip(args.kwonlyargs, args.kw_defaults)]
    if args.kwarg:
        slots.append(slot(args.kwarg, Parameter.VAR_KEYWORD))
    return tuple(slots)
