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
            return typing.get_type_hints(holder, vars(module) if module else {}, local_names)[
                "field"
            ]
        except (NameError, AttributeError, TypeError, SyntaxError):
            continue
    return None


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
