"""Support for families of methods that one function makes, such as `cos` and `sin`."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, overload

from . import builtin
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


def constructor(function: Callable[..., Any]) -> Any:
    """A function that builds a tensordict, as a class method that builds one of its class."""

    def method(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        built = type(result) is builtin.TensorDict and result is not next(iter(args), None)
        return cls._adopt_input(result) if built else result

    signature = inspect.signature(function)
    owner = inspect.Parameter("cls", inspect.Parameter.POSITIONAL_ONLY)
    functools.update_wrapper(method, function)
    method.__signature__ = signature.replace(parameters=[owner, *signature.parameters.values()])  # type: ignore[attr-defined]
    return classmethod(method)
