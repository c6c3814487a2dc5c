"""Functions of each element."""

from __future__ import annotations

from typing import Any, Self

import torch
from torch import Tensor

from .._core.keys import as_key
from .._core.node import Node
from .._core.torch_functions import twin
from .._shape.methods import ShapeMethods
from .families import binary, binary_, unary, unary_pair
from .kernels import Kernel, compute, compute_, locked_like
from .operands import Pairs


# torch.maximum and torch.minimum take no numbers.
def _maximum(leaf: Tensor, other: Any) -> Tensor:
    return leaf.maximum(other) if isinstance(other, Tensor) else leaf.clamp_min(other)


def _minimum(leaf: Tensor, other: Any) -> Tensor:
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


class Pointwise(ShapeMethods):
    abs, abs_ = unary_pair("abs")
    acos, acos_ = unary_pair("acos")
    asin, asin_ = unary_pair("asin")
    atan, atan_ = unary_pair("atan")
    ceil, ceil_ = unary_pair("ceil")
    cos, cos_ = unary_pair("cos")
    cosh, cosh_ = unary_pair("cosh")
    erf, erf_ = unary_pair("erf")
    erfc, erfc_ = unary_pair("erfc")
    exp, exp_ = unary_pair("exp")
    expm1, expm1_ = unary_pair("expm1")
    floor, floor_ = unary_pair("floor")
    frac, frac_ = unary_pair("frac")
    lgamma, lgamma_ = unary_pair("lgamma")
    log, log_ = unary_pair("log")
    log10, log10_ = unary_pair("log10")
    log1p, log1p_ = unary_pair("log1p")
    log2, log2_ = unary_pair("log2")
    neg, neg_ = unary_pair("neg")
    reciprocal, reciprocal_ = unary_pair("reciprocal")
    round, round_ = unary_pair("round")
    sigmoid, sigmoid_ = unary_pair("sigmoid")
    sign, sign_ = unary_pair("sign")
    sin, sin_ = unary_pair("sin")
    sinh, sinh_ = unary_pair("sinh")
    sqrt, sqrt_ = unary_pair("sqrt")
    tan, tan_ = unary_pair("tan")
    tanh, tanh_ = unary_pair("tanh")
    trunc, trunc_ = unary_pair("trunc")
    isfinite = unary("isfinite")
    isnan = unary("isnan")
    isneginf = unary("isneginf")
    isposinf = unary("isposinf")
    isreal = unary("isreal")

    add, add_ = binary("add", scaled=True), binary_("add", scaled=True)
    sub, sub_ = binary("sub", scaled=True), binary_("sub", scaled=True)
    rsub = binary("rsub", torch.rsub, scaled=True)
    mul, mul_ = binary("mul"), binary_("mul")
    div, div_ = binary("div"), binary_("div")
    pow, pow_ = binary("pow"), binary_("pow")
    mod = binary("mod", torch.remainder)
    maximum, maximum_ = binary("maximum", _maximum), binary_("maximum", Tensor.clamp_min_)
    minimum, minimum_ = binary("minimum", _minimum), binary_("minimum", Tensor.clamp_max_)
    clamp_min, clamp_min_ = binary("clamp_min"), binary_("clamp_min")
    clamp_max, clamp_max_ = binary("clamp_max"), binary_("clamp_max")
    bitwise_and = binary("bitwise_and")
    logical_and = binary("logical_and")

    def clamp(self, min: Any = None, max: Any = None, *, out: Any = None) -> Self:
        """Return a tensordict with every element brought between two bounds."""
        if min is None and max is None:
            raise ValueError("clamp() needs min, max or both.")
        if min is not None and max is not None and isinstance(min, Node) != isinstance(max, Node):
            raise ValueError("min and max must both be tensordicts, or neither.")
        result = compute(self, _CLAMP, min, max)
        return result if out is None else _copy_exactly(result, out)

    def lerp(self, end: Any, weight: Any) -> Self:
        """Return a tensordict that lies a fraction `weight` of the way to `end`."""
        return locked_like(self, compute(self, _LERP, end, weight))

    def lerp_(self, end: Any, weight: Any) -> Self:
        """Move every leaf a fraction `weight` of the way to `end`, in place."""
        return compute_(self, _LERP_, end, weight)

    def addcmul(self, other1: Any, other2: Any, *, value: float = 1) -> Self:
        """Return a tensordict with `value * other1 * other2` added to every leaf."""
        return locked_like(self, compute(self, _ADDCMUL, other1, other2, value=value))

    def addcmul_(self, other1: Any, other2: Any, *, value: float = 1) -> Self:
        """Add `value * other1 * other2` to every leaf, in place."""
        return compute_(self, _ADDCMUL_, other1, other2, value=value)

    def addcdiv(self, other1: Any, other2: Any, value: float = 1) -> Self:
        """Return a tensordict with `value * other1 / other2` added to every leaf."""
        return locked_like(self, compute(self, _ADDCDIV, other1, other2, value=value))

    def addcdiv_(self, other1: Any, other2: Any, *, value: float = 1) -> Self:
        """Add `value * other1 / other2` to every leaf, in place."""
        return compute_(self, _ADDCDIV_, other1, other2, value=value)


def _copy_exactly(result: Node, out: Any) -> Any:
    """Copy `result` into the leaves of `out`, which must have its keys, shapes and dtypes."""
    pairs = Pairs(out, [result], fit="same", same_keys=True)
    for (_, path), target, leaf in zip(pairs.places, *pairs.columns):
        if target.dtype != leaf.dtype:
            raise RuntimeError(f"out has {target.dtype} at {as_key(path)!r}, not {leaf.dtype}.")
    for (part, path), leaf in zip(pairs.places, pairs.columns[1]):
        part._write(path[-1], ..., leaf)
    return out
