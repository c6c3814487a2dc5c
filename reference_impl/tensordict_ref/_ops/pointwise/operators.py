"""Python's arithmetic operators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from ..._core.builtin import T
from ..._core.methods import S, named
from ..._core.trees import locked_like
from .kernels import Kernel, compute, compute_binary

_INVERT = Kernel("bitwise_not")
_DIVIDED_INTO = Kernel("rtruediv", lambda leaf, other: other / leaf)


def _calls(method: str, name: str, summary: str) -> Callable[[S, Any], S]:
    # By name, so that a subclass that overrides the method changes the operator too.
    def operator(self: S, other: Any) -> S:
        return getattr(self, method)(other)

    return named(operator, f"__{name}__", summary)


def infix(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, name, f"Return `self {sign} other`, leaf by leaf.")


def reflected(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, f"r{name}", f"Return `other {sign} self`, leaf by leaf.")


def augmented(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, f"i{name}", f"Perform `self {sign}= other` on every leaf, in place.")


def __rtruediv__(self: T, other: Any) -> T:
    """Return `other / self`, leaf by leaf."""
    return compute_binary(self, _DIVIDED_INTO, other, None)


def __rpow__(self: T, other: Any) -> NoReturn:
    """Refuse `other ** self` for a base that is not a tensordict."""
    raise NotImplementedError(
        "Only a tensordict can be raised to a tensordict. Use td.apply(lambda x: base ** x)."
    )


def __abs__(self: T) -> T:
    """Return `abs(self)`, leaf by leaf."""
    return self.abs()


def __neg__(self: T) -> T:
    """Return `-self`, leaf by leaf."""
    return self.neg()


def __invert__(self: T) -> T:
    """Return `~self`, leaf by leaf."""
    return locked_like(self, compute(self, _INVERT))
