"""Functions of each element."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.builtin import T
from ..._core.keys import as_key
from ..._core.node import Node
from ..._core.operands import Pairs
from ..._core.overlap import check_writable
from ..._core.torch_functions import twin
from ..._core.trees import locked_like
from .kernels import Kernel, compute, compute_


# torch.maximum and torch.minimum take no numbers.
def leaf_maximum(leaf: Tensor, other: Any) -> Tensor:
    return leaf.maximum(other) if isinstance(other, Tensor) else leaf.clamp_min(other)


def leaf_minimum(leaf: Tensor, other: Any) -> Tensor:
    return leaf.minimum(other) if isinstance(other, Tensor) else leaf.clamp_max(other)


def _clamp(leaf: Tensor, low: Any, high: Any) -> Tensor:
    if low is None or high is None or isinstance(low, Tensor) == isinstance(high, Tensor):
        return leaf.clamp(low, high)
    return leaf.clamp_min(low).clamp_max(high)


_CLAMP = Kernel("clamp", _clamp)
_LERP, _LERP_ = Kernel("lerp"), Kernel("lerp_")
_ADDCMUL, _ADDCMUL_ = Kernel("addcmul"), Kernel("addcmul_")
_ADDCDIV, _ADDCDIV_ = Kernel("addcdiv"), Kernel("addcdiv_")

for _name in ("clamp", "lerp", "addcmul", "addcdiv"):
    twin(getattr(torch, _name), _name)


def clamp(self: T, min: Any = None, max: Any = None, *, out: Any = None) -> T:
    """Return a tensordict with every element brought between two bounds."""
    if min is None and max is None:
        raise ValueError("clamp() needs min, max or both.")
    if min is not None and max is not None and isinstance(min, Node) != isinstance(max, Node):
        raise ValueError("min and max must both be tensordicts, or neither.")
    result = compute(self, _CLAMP, min, max)
    return result if out is None else _copy_exactly(result, out)


def lerp(self: T, end: Any, weight: Any) -> T:
    """Return a tensordict that lies a fraction `weight` of the way to `end`."""
    return locked_like(self, compute(self, _LERP, end, weight))


def lerp_(self: T, end: Any, weight: Any) -> T:
    """Move every leaf a fraction `weight` of the way to `end`, in place."""
    return compute_(self, _LERP_, end, weight)


def addcmul(self: T, other1: Any, other2: Any, *, value: float = 1) -> T:
    """Return a tensordict with `value * other1 * other2` added to every leaf."""
    return locked_like(self, compute(self, _ADDCMUL, other1, other2, value=value))


def addcmul_(self: T, other1: Any, other2: Any, *, value: float = 1) -> T:
    """Add `value * other1 * other2` to every leaf, in place."""
    return compute_(self, _ADDCMUL_, other1, other2, value=value)


def addcdiv(self: T, other1: Any, other2: Any, value: float = 1) -> T:
    """Return a tensordict with `value * other1 / other2` added to every leaf."""
    return locked_like(self, compute(self, _ADDCDIV, other1, other2, value=value))


def addcdiv_(self: T, other1: Any, other2: Any, *, value: float = 1) -> T:
    """Add `value * other1 / other2` to every leaf, in place."""
    return compute_(self, _ADDCDIV_, other1, other2, value=value)


def _copy_exactly(result: Node, out: Any) -> Any:
    """Copy `result` into the leaves of `out`, which must have its keys, shapes and dtypes."""
    pairs = Pairs(out, [result], fit="same", same_keys=True)
    for (_, path), target, leaf in zip(pairs.places, *pairs.columns):
        check_writable(as_key(path), target)
        if target.dtype != leaf.dtype:
            raise RuntimeError(f"out has {target.dtype} at {as_key(path)!r}, not {leaf.dtype}.")
    for (part, path), leaf in zip(pairs.places, pairs.columns[1]):
        part._write(path[-1], ..., leaf)
    return out
