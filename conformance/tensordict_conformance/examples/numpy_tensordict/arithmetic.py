"""Pointwise methods and operators, made from tables of the array library's functions."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Number
from typing import Any

import numpy as np

from .mapping import Mapping
from .tree import Size, Tree

Method = Callable[..., Any]
# The spec's name for each, and the library's.
_UNARY = {"abs": "abs", "neg": "negative", "isnan": "isnan", "isfinite": "isfinite"}
_UNARY |= {name: name for name in ("ceil", "floor", "round", "trunc")}
_REAL = {"acos": "arccos", "asin": "arcsin", "atan": "arctan"}
_REAL |= {name: name for name in ("cos", "cosh", "sin", "sinh", "tan", "tanh", "exp", "expm1")}
_REAL |= {name: name for name in ("log", "log10", "log1p", "log2", "reciprocal", "sqrt")}
_BINARY = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide", "pow": "power"}
_BINARY |= {"maximum": "maximum", "minimum": "minimum"}
_OPERATORS = {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div", "pow": "pow"}


class Arithmetic(Tree):
    __array_ufunc__ = None  # So that `array + td` asks the tensordict.

    def _combined(self, function: str, other: Any, swap: bool = False) -> Any:
        """The function of each leaf and its part of `other`: a tensordict, an array or a number."""

        def combine(*pair: Any) -> Any:
            pair = promoted(*pair, real=function == "divide")
            return getattr(self.xp, function)(*(pair[::-1] if swap else pair))

        if not isinstance(other, Tree | Number | np.generic | self.array_type):
            raise TypeError(f"cannot compute with a {type(other).__name__}")
        shape = getattr(other, "shape", ())
        try:
            size = np.broadcast_shapes(self.shape, shape)
        except ValueError:
            raise RuntimeError(f"{shape} does not broadcast with the batch {self.shape}") from None

        def paired(leaf: Any, twin: Any) -> Any:
            # The two line up in the batch dimensions, and then in the features.
            features = max(leaf.ndim - self.ndim, twin.ndim - len(shape))
            return combine(_padded(leaf, self.shape, features), _padded(twin, shape, features))

        if isinstance(other, Tree):
            return self._map(paired, size, other)
        return self._map(lambda leaf: paired(leaf, other) if shape else combine(leaf, other), size)

    def _assign(self, result: Tree) -> Any:
        pairs = [(self.get(path), values) for path, values in result._leaves()]
        for leaf, values in pairs:
            if leaf.shape != values.shape or not np.can_cast(values.dtype, leaf.dtype, "same_kind"):
                raise RuntimeError(f"the result, of {values.dtype} {values.shape}, does not fit")
        for leaf, values in pairs:
            leaf[...] = values
        return self


def _padded(leaf: Any, batch: Size, features: int) -> Any:
    own = leaf.shape[len(batch) :]
    return leaf.reshape(batch + (1,) * (features - len(own)) + own)


def promoted(*values: Any, real: bool = False) -> tuple[Any, ...]:
    """The values in one dtype, by torch's rule. NumPy's would turn int64 and float32 into float64.

    The highest sort wins (bool, integer, float, complex). Within it, arrays outrank numbers.
    """

    def rank(value: Any) -> tuple[int, bool, bool]:
        sort = "bifc".index(np.asarray(value).dtype.kind.replace("u", "i"))
        return sort, not isinstance(value, Number | np.generic), np.ndim(value) > 0

    best = max(map(rank, values))
    sort, is_array, _ = best
    if real and sort < 2:
        dtype = np.dtype("float32")
    elif is_array:
        dtype = np.result_type(*(value.dtype for value in values if rank(value) == best))
    else:
        dtype = np.dtype(("bool", "int64", "float32", "complex64")[sort])
    return tuple(v.astype(dtype) if hasattr(v, "astype") else dtype.type(v) for v in values)


def _unary(function: str, real: bool) -> Method:
    def method(self: Arithmetic) -> Any:
        compute = getattr(self.xp, function)
        result = self._map(lambda leaf: compute(*promoted(leaf, real=real)), self.shape)
        return result._locked_like(self)

    return method


def _binary(function: str, swap: bool = False) -> Method:
    return lambda self, other: self._combined(function, other, swap)._locked_like(self)


def _in_place(method: Method) -> Method:
    def in_place(self: Any, *operands: Any, **keywords: Any) -> Any:
        own = [path for path, _ in self._leaves()]  # Keys that an operand alone has are ignored.
        operands = tuple(x.select(*own) if isinstance(x, Mapping) else x for x in operands)
        return self._assign(method(self, *operands, **keywords))

    return in_place


_METHODS = {name: _unary(function, name in _REAL) for name, function in (_UNARY | _REAL).items()}
_METHODS |= {name: _binary(function) for name, function in _BINARY.items()}
_METHODS |= {f"{name}_": _in_place(method) for name, method in _METHODS.items() if name[:2] != "is"}
_METHODS |= {"__abs__": _METHODS["abs"], "__neg__": _METHODS["neg"]}
for _operator, _name in _OPERATORS.items():
    _METHODS[f"__{_operator}__"] = _METHODS[_name]
    _METHODS[f"__i{_operator}__"] = _METHODS[f"{_name}_"]
    if _name != "pow":  # The spec has no `2 ** td`.
        _METHODS[f"__r{_operator}__"] = _binary(_BINARY[_name], swap=True)
for _name, _method in _METHODS.items():
    setattr(Arithmetic, _name, _method)
