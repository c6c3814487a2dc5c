"""Support for families of methods that one function makes, such as `cos` and `sin`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, overload

from .node import Node

S = TypeVar("S", bound=Node)


class Method(Protocol):
    """For type checkers: a method with arguments, whose result has the class of its tensordict."""

    @overload
    def __get__(self, instance: None, owner: type, /) -> Callable[..., Any]: ...
    @overload
    def __get__(self, instance: S, owner: type | None = None, /) -> Callable[..., S]: ...


def named(method: Callable[..., Any], name: str, summary: str) -> Any:
    """`method`, as `help` and tracebacks should show it."""
    method.__name__, method.__qualname__, method.__doc__ = name, f"TensorDictBase.{name}", summary
    return method
