"""Sums, extremes and statistics."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ..._core.builtin import T
from ..._core.dims import resolve_dim
from ..._core.errors import IndexRuntimeError
from ..._core.methods import named
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.torch_functions import twin
from ..._core.whole_leaves import Rename, across_batch, no_batch
from .dims import Dim, only_dim, over_several, reduce_leaves

Reduction = Callable[..., Any]


class IndexValueError(IndexError, ValueError):
    """A dimension that is out of range."""


def _statistic(method: Reduction, name: str, what: str) -> Reduction:
    twin(getattr(torch, name), name)
    return named(method, name, f"Return the {what} of every leaf.")


def _total(name: str, what: str, one_dim: bool = False) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: Node,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = NO_DEFAULT,
        *,
        dtype: torch.dtype | None = None,
        reduce: bool | None = None,
        key_transform: Rename = None,
    ) -> Any:
        on_leaf = function if dtype is None else partial(function, dtype=dtype)
        on_leaf = over_several(on_leaf) if one_dim else on_leaf
        return reduce_leaves(self, on_leaf, dim, keepdim, reduce, key_transform)

    return _statistic(method, name, what)


def _spread(name: str, what: str) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: Node,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = NO_DEFAULT,
        *,
        correction: int = 1,
        reduce: bool | None = None,
        key_transform: Rename = None,
    ) -> Any:
        on_leaf = partial(function, correction=correction)
        return reduce_leaves(self, on_leaf, dim, keepdim, reduce, key_transform)

    return _statistic(method, name, what)


def _extreme(name: str, what: str) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: Node, dim: Dim = NO_DEFAULT, keepdim: bool = False, *, reduce: bool | None = None
    ) -> Any:
        return reduce_leaves(self, function, dim, keepdim, reduce)

    return named(method, name, f"Return the {what} element of every leaf.")


def _with_indices(name: str, build: Callable[[Reduction], Any], return_indices: bool) -> Any:
    """`build` makes a tensordict from a function of each leaf, here the torch function `name`."""
    function, indices = getattr(torch, name), []

    def values_of(leaf: Tensor, **options: Any) -> Tensor:
        result = function(leaf, **options)
        indices.append(result.indices)
        return result.values

    values = build(values_of)
    if not return_indices:
        return values
    remaining = iter(indices)
    positions = values._map(lambda x: x if isinstance(x, BatchExempt) else next(remaining))
    return getattr(torch.return_types, name)((values, positions))


def _located_extreme(name: str, what: str) -> Reduction:
    def method(
        self: Node,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = False,
        *,
        reduce: bool | None = None,
        return_indices: bool = True,
    ) -> Any:
        dim = only_dim(dim, name)
        if dim is NO_DEFAULT or dim is None:
            return reduce_leaves(self, getattr(torch, name), dim, keepdim, reduce)
        if reduce:
            pair = reduce_leaves(self, getattr(torch, name), dim, keepdim, True)
            return pair if return_indices else pair.values
        return _with_indices(name, lambda f: reduce_leaves(self, f, dim, keepdim), return_indices)

    summary = f"Return the {what} element of every leaf, and along a dimension also its position."
    return named(method, name, summary)


def _running_extreme(name: str, what: str) -> Reduction:
    def method(
        self: Node, dim: int, *, reduce: bool | None = None, return_indices: bool = True
    ) -> Any:
        dim = only_dim(dim, name)
        if reduce:
            function = getattr(torch, name)
            pair = reduce_leaves(self, lambda x, dim, keepdim: function(x, dim), dim, False, True)
            return pair if return_indices else pair.values
        dim = resolve_dim(dim, len(self._batch_size))
        return _with_indices(
            name, lambda f: across_batch(self, partial(f, dim=dim)), return_indices
        )

    return named(method, name, f"Return the {what} element so far along a batch dimension.")


def _quantifier(name: str, over_leaves: Reduction, what: str) -> Reduction:
    function = getattr(Tensor, name)

    def method(self: Node, dim: int | None = None) -> Any:
        if dim is None:
            return over_leaves(map(function, self._tensors()))
        return reduce_leaves(self, function, _batch_dim(self, dim, IndexRuntimeError), False)

    return named(
        method, name, f"Tell whether {what} element is true, overall or along a dimension."
    )


def _batch_dim(td: Node, dim: int, error: type[IndexError]) -> int:
    try:
        return resolve_dim(dim, len(td._batch_size))
    except IndexError as cause:
        raise error(*cause.args) from None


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


def quantile(
    self: T,
    q: float | Tensor,
    dim: Dim = NO_DEFAULT,
    keepdim: bool = NO_DEFAULT,
    *,
    interpolation: str = "linear",
    reduce: bool | None = None,
    key_transform: Rename = None,
) -> Any:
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


def logsumexp(self: T, dim: Any = None, keepdim: bool = False, *, out: Any = None) -> T:
    """Return the logarithm of the summed exponentials, along batch dimensions."""
    dim = range(len(self._batch_size)) if dim is None else dim
    listed = [dim] if isinstance(dim, int) else dim
    dims = [_batch_dim(self, d, IndexValueError) for d in listed]
    result = reduce_leaves(self, torch.logsumexp, dims, keepdim) if dims else self.clone()
    return result if out is None else out.update(result, inplace=True)


def softmax(self: T, dim: int, dtype: torch.dtype | None = None) -> T:
    """Return the softmax of every leaf along a batch dimension."""
    return _softmax(self, resolve_dim(dim, len(self._batch_size)), dtype)
