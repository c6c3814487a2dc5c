"""The reductions that have arguments of their own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal, overload

import torch
from torch import Tensor

from ..._core.builtin import T
from ..._core.dims import resolve_dim
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.whole_leaves import Rename, across_batch, no_batch
from .dims import Dim, over_several, reduce_leaves


@overload
def quantile(self: T, q: Any, *args: Any, reduce: Literal[True], **options: Any) -> Tensor: ...
@overload
def quantile(
    self: T, q: float | Tensor, dim: Dim = ..., keepdim: bool = ..., **options: Any
) -> T: ...
def quantile(  # type: ignore[misc]
    self: T,
    q: float | Tensor,
    dim: Dim = NO_DEFAULT,
    keepdim: bool = NO_DEFAULT,
    *,
    interpolation: str = "linear",
    reduce: bool | None = None,
    key_transform: Rename = None,
) -> T | Tensor:
    """Return the quantile `q` of every leaf."""
    function = over_several(partial(torch.quantile, q=q, interpolation=interpolation))
    leading = tuple(q.shape) if isinstance(q, Tensor) else ()
    return reduce_leaves(self, function, dim, keepdim, reduce, key_transform, leading)


def norm(
    self: T, *, out: Any = None, dtype: torch.dtype | None = None, key_transform: Rename = None
) -> T:
    """Return the Euclidean norm of every leaf."""
    function = partial(torch.linalg.vector_norm, dtype=dtype)
    result = across_batch(self, function, no_batch, key_transform)
    return result if out is None else out.update(result, inplace=True)


def logsumexp(
    self: T, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, out: Any = None
) -> T:
    """Return the logarithm of the summed exponentials, along batch dimensions."""
    ndim = len(self._batch_size)
    listed = range(ndim) if dim is None else dim if isinstance(dim, Iterable) else [dim]
    dims = [resolve_dim(d, ndim, IndexValueError) for d in listed]
    result = reduce_leaves(self, torch.logsumexp, dims, keepdim) if dims else self.clone()
    return result if out is None else out.update(result, inplace=True)


def softmax(self: T, dim: int, dtype: torch.dtype | None = None) -> T:
    """Return the softmax of every leaf along a batch dimension."""
    return _softmax(self, resolve_dim(dim, len(self._batch_size)), dtype)


class IndexValueError(IndexError, ValueError):
    """A dimension that is out of range."""


def _stacked_like(source: Any, whole: Any) -> Any:
    """The entries of `whole`, split into lazy stacks wherever `source` has them."""

    def on_part(part: Node, piece: Node) -> Node:
        return part._holding(
            {
                key: value if isinstance(value, Tensor) else _stacked_like(part._get(key), value)
                for key, value in piece._items()
            }
        )

    return whole if source._is_non_tensor else source._by_part(on_part, whole)


def _softmax(value: Any, dim: int, dtype: torch.dtype | None) -> Any:
    if isinstance(value, Tensor):
        return value if isinstance(value, BatchExempt) else value.softmax(dim, dtype)
    if not value._has_members():
        return value._holding({key: _softmax(x, dim, dtype) for key, x in value._items()})
    stack = value._unwrapped()
    if dim == stack.stack_dim or not stack.tensordicts:
        return _stacked_like(value, across_batch(value, lambda leaf: leaf.softmax(dim, dtype)))
    inner_dim = dim - (dim > stack.stack_dim)
    return value._wrap(stack._restacked(_softmax(m, inner_dim, dtype) for m in stack.tensordicts))
