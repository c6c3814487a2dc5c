"""Reading the annotations of fields."""

from __future__ import annotations

import sys
import types
import typing
from typing import Any, Union


def evaluated(annotation: Any, owner: type) -> Any:
    """`annotation` with its strings looked up, or None if they name something unknown so far."""
    holder = types.SimpleNamespace(__annotations__={"field": annotation})
    for cls in owner.__mro__:
        module = sys.modules.get(cls.__module__)
        try:
            # A class is not yet in its module while it is being defined.
            local_names = {cls.__name__: cls}
            hints = typing.get_type_hints(holder, vars(module) if module else {}, local_names)
            return _unaliased(hints["field"], owner)
        except (NameError, AttributeError, TypeError, SyntaxError):
            continue
    return None


def _unaliased(hint: Any, owner: type) -> Any:
    """`hint` with what each `type` alias stands for, alone or in a union."""
    alias = typing.get_origin(hint) or hint
    if alias in (Union, types.UnionType):
        return Union[tuple(_unaliased(member, owner) for member in typing.get_args(hint))]  # noqa: UP007
    if type(alias).__name__ != "TypeAliasType":  # `typing_extensions` has a class of its own.
        return hint
    value, given = alias.__value__, dict(zip(alias.__type_params__, typing.get_args(hint)))
    if isinstance(value, typing.TypeVar):
        value = given.get(value, Any)
    elif given and not isinstance(value, type) and (free := getattr(value, "__parameters__", ())):
        value = value[tuple(given.get(parameter, Any) for parameter in free)]
    if (hint := evaluated(value, owner)) is None:
        raise NameError(f"{alias} names something unknown.")
    return hint


def alternatives(hint: Any) -> tuple[Any, ...]:
    """The members of a union but for None, or else the hint alone."""
    if typing.get_origin(hint) in (Union, types.UnionType):
        return tuple(member for member in typing.get_args(hint) if member is not type(None))
    return () if hint is None or hint is type(None) else (hint,)


def derives(hint: Any, bases: type | tuple[type, ...]) -> bool:
    """Whether `hint` is a class, perhaps subscripted, that derives from one of `bases`."""
    cls = typing.get_origin(hint) or hint
    return isinstance(cls, type) and issubclass(cls, bases)


def is_marked(annotation: Any, marker: str) -> bool:
    """Whether an annotation, evaluated or not, has the form `marker[...]`."""
    return str(annotation).partition("[")[0].rpartition(".")[2].strip() == marker
