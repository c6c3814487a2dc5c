"""Python's operators."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from numbers import Number
from typing import Any, NoReturn

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.keys import Path
from ..._core.methods import S, named
from ..._core.node import Node
from ..._core.operands import Pairs, broadcast, columns_if_alike, from_array, key_mismatch
from ..._core.trees import locked_like, nodes_of, with_leaves
from .families import KERNELS
from .kernels import Kernel, compute, compute_binary
from .objects import as_numbers, equal_objects, is_object, settle_objects

_INVERT = Kernel("bitwise_not")
_DIVIDED_INTO = Kernel("rtruediv", lambda leaf, other: other / leaf)


def _calls(method: str, name: str, summary: str) -> Callable[[S, Any], S]:
    # By name, so that a subclass that overrides the method changes the operator too.
    return named(lambda self, other: getattr(self, method)(other), f"__{name}__", summary)


def _infix(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, name, f"Return `self {sign} other`, leaf by leaf.")


def _reflected(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, f"r{name}", f"Return `other {sign} self`, leaf by leaf.")


def _augmented(name: str, sign: str, method: str) -> Callable[[S, Any], S]:
    return _calls(method, f"i{name}", f"Perform `self {sign}= other` on every leaf, in place.")


class _EqualityPairs(Pairs):
    def _in_place_of(self, other: Any, leaf: Tensor, path: Path) -> Tensor:
        if is_object(other):
            return as_numbers(other, leaf)
        return super()._in_place_of(other, leaf, path)


def _excuse_fields(result: Node, answer: bool) -> None:
    """Give `answer` throughout for each field that is declared with `compare=False`."""
    for node in nodes_of(result):
        for name in getattr(type(node), "_uncompared", ()):
            for (part,) in node._parts():
                value = part._get(name)
                if isinstance(value, Tensor):
                    part._put(name, torch.full_like(value, answer))
                elif value is not None:
                    part._put(name, value._map(lambda leaf: torch.full_like(leaf, answer)))


def _comparison(name: str, sign: str) -> Callable[[Any, Any], Any]:
    KERNELS[name] = Kernel(f"__{name}__", getattr(operator, f"__{name}__"))
    is_equality = name in ("eq", "ne")

    def settle(path: Path, mine: Any, theirs: Any) -> Tensor | None:
        if isinstance(mine, Tensor):
            return None
        if is_object(mine) and isinstance(theirs, Tensor):
            equal = theirs == as_numbers(mine, theirs)
        elif is_object(mine) and is_object(theirs):
            equal = equal_objects(mine, theirs)
        else:
            raise key_mismatch(path, "the first" if is_object(mine) else "the second")
        return equal if name == "eq" else ~equal

    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, (Node, Tensor, Number, np.bool_)):
            if isinstance(other, Mapping):
                other = builtin.TensorDict(dict(other), self._batch_size)
            elif not isinstance(other := from_array(other, self), Tensor):
                if is_equality:
                    return name == "ne"
                raise TypeError(
                    f"`{sign}` takes a tensordict, a dict, a tensor, an array of numbers or a "
                    f"number, not {type(other).__name__}."
                )
        if columns := columns_if_alike(self, [other]):
            result = with_leaves(self, KERNELS[name].run(columns, {}))
        else:
            td, (operand,) = broadcast(self, [other])
            pairs = (_EqualityPairs if is_equality else Pairs)(td, [operand], same_keys=True)
            result = with_leaves(td, KERNELS[name].run(pairs.columns, {}))
            if is_equality and pairs.has_objects and isinstance(operand, Node):
                settle_objects(result, operand, settle)
        if is_equality and isinstance(other, Node) and not (columns and self is self._unwrapped()):
            _excuse_fields(result, name == "eq")
        if result._names and not (isinstance(other, Tensor) and other.ndim):
            result.names = None
        return result

    return named(method, f"__{name}__", f"Return `self {sign} other`, leaf by leaf.")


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
