"""Ways to make methods out of functions, in forms that `help` and type checkers understand."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

import torch
from torch.compiler import is_dynamo_compiling

from . import builtin
from .node import REQUIRED, Node

S = TypeVar("S", bound=Node)
P = ParamSpec("P")
R = TypeVar("R")
F_co = TypeVar("F_co", covariant=True)


class Method(Protocol):
    """For type checkers: a method with arguments, whose result has the class of its tensordict."""

    @overload
    def __get__(self, instance: None, owner: type, /) -> Callable[..., Any]: ...
    @overload
    def __get__(self, instance: S, owner: type | None = None, /) -> Callable[..., S]: ...


class ClassMethod(Protocol[P]):
    """For type checkers: a class method that builds an instance of its class."""

    def __get__(self, instance: object, owner: type[S], /) -> Callable[P, S]: ...


class StaticMethod(Protocol[F_co]):
    """For type checkers: a static method that keeps the overloads of its function."""

    def __get__(self, instance: object, owner: type, /) -> F_co: ...


def class_method(function: Callable[Concatenate[Any, P], Any]) -> ClassMethod[P]:
    return classmethod(function)


def static_method(function: F_co) -> StaticMethod[F_co]:  # type: ignore[misc]
    return staticmethod(function)  # type: ignore[arg-type, return-value]


def outside_graphs(function: Callable[P, R]) -> Callable[P, R]:
    """As `torch.compiler.disable`, which would import the compiler at once."""

    @functools.wraps(function)
    def method(*args: P.args, **kwargs: P.kwargs) -> R:
        run: Any = torch.compiler.disable(function) if is_dynamo_compiling() else function
        return run(*args, **kwargs)

    return method


def named(method: Callable[..., Any], name: str, summary: str) -> Any:
    """`method`, as `help` and tracebacks should show it."""
    method.__name__, method.__qualname__, method.__doc__ = name, f"TensorDictBase.{name}", summary
    return method


def constructor(function: Callable[P, Any]) -> ClassMethod[P]:
    """A function that builds a tensordict, as a class method that builds one of its class."""

    def method(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        built = type(result) is builtin.TensorDict and result is not next(iter(args), None)
        return cls._adopt_input(result) if built else result

    signature = inspect.signature(function)
    owner = inspect.Parameter("cls", inspect.Parameter.POSITIONAL_ONLY)
    functools.update_wrapper(method, function)
    method.__signature__ = signature.replace(parameters=[owner, *signature.parameters.values()])  # type: ignore[attr-defined]
    return class_method(method)


def abstract_methods(cls: type) -> frozenset[str]:
    """The required methods that a kind lacks, and those that are marked `@abstractmethod`."""
    absent = {name for name in REQUIRED if getattr(cls, name) is getattr(Node, name)}
    members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
    marked = (n for n, value in members.items() if getattr(value, "__isabstractmethod__", False))
    return frozenset(absent.union(marked))
