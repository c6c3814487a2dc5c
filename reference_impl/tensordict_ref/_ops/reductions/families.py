"""Factories of the reductions that differ only in the torch function that they call."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ..._core.dims import resolve_dim
from ..._core.errors import IndexRuntimeError
from ..._core.methods import S, named
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.torch_functions import implements, twin
from ..._core.whole_leaves import Rename, across_batch
from .dims import Dim, only_dim, over_several, reduce_leaves
from .types import Quantifier, Reduction, ReductionWithIndices, ValuesAndIndices


def total(name: str, what: str, one_dim: bool = False) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: S,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = NO_DEFAULT,
        *,
        dtype: torch.dtype | None = None,
        reduce: bool | None = None,
        key_transform: Rename = None,
    ) -> S | Tensor:
        on_leaf = function if dtype is None else partial(function, dtype=dtype)
        on_leaf = over_several(on_leaf) if one_dim else on_leaf
        return reduce_leaves(self, on_leaf, dim, keepdim, reduce, key_transform)

    return _statistic(method, name, what)


def dispersion(name: str, what: str) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: S,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = NO_DEFAULT,
        *,
        correction: int = 1,
        reduce: bool | None = None,
        key_transform: Rename = None,
    ) -> S | Tensor:
        on_leaf = partial(function, correction=correction)
        return reduce_leaves(self, on_leaf, dim, keepdim, reduce, key_transform)

    statistic = _statistic(method, name, what)
    implements(function)(partial(_dispersion_in_torch, name))
    return statistic


def _dispersion_in_torch(name: str, input: Any, *args: Any, **kwargs: Any) -> Any:
    """In torch, the first bool among the positional arguments is `unbiased`, not `keepdim`."""
    if not isinstance(input, Node):
        return NotImplemented
    at = next((at for at, value in enumerate(args) if isinstance(value, bool)), None)
    if at is not None:
        message = (
            f"torch.{name} reads a bool passed by position as unbiased. Before 0.17 upstream reads "
            "it as keepdim on a tensordict. Pass correction and keepdim by name."
        )
        warnings.warn(message, FutureWarning, stacklevel=3)
        kwargs["correction"] = int(args[at])
        kwargs |= zip(["keepdim"], args[at + 1 :])
        args = args[:at]
    return getattr(input, name)(*args, **kwargs)


def extreme(name: str, what: str) -> Reduction:
    function = getattr(torch, name)

    def method(
        self: S, dim: Dim = NO_DEFAULT, keepdim: bool = False, *, reduce: bool | None = None
    ) -> S | Tensor:
        return reduce_leaves(self, function, dim, keepdim, reduce)

    return named(method, name, f"Return the {what} element of every leaf.")


def extreme_with_indices(name: str, what: str) -> ReductionWithIndices:
    def method(
        self: S,
        dim: Dim = NO_DEFAULT,
        keepdim: bool = False,
        *,
        reduce: bool | None = None,
        return_indices: bool = True,
    ) -> S | Tensor | ValuesAndIndices[Any]:
        dim = only_dim(dim, name)
        if dim is NO_DEFAULT or dim is None:
            return reduce_leaves(self, getattr(torch, name), dim, keepdim, reduce)
        if reduce:
            pair = reduce_leaves(self, getattr(torch, name), dim, keepdim, True)
            return pair if return_indices else pair.values
        return _with_indices(name, lambda f: reduce_leaves(self, f, dim, keepdim), return_indices)

    summary = f"Return the {what} element of every leaf, and along a dimension also its position."
    return named(method, name, summary)


def running_extreme(name: str, what: str) -> ReductionWithIndices:
    def method(
        self: S, dim: int, *, reduce: bool | None = None, return_indices: bool = True
    ) -> S | Tensor | ValuesAndIndices[Any]:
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


def quantifier(name: str, over_leaves: Callable[..., bool], what: str) -> Quantifier:
    function = getattr(Tensor, name)

    def method(self: S, dim: int | None = None) -> S | bool:
        if dim is None:
            return over_leaves(map(function, self._tensors()))
        return reduce_leaves(
            self, function, resolve_dim(dim, len(self._batch_size), IndexRuntimeError), False
        )

    return named(
        method, name, f"Tell whether {what} element is true, overall or along a dimension."
    )


def _statistic(method: Callable[..., Any], name: str, what: str) -> Reduction:
    twin(getattr(torch, name), name)
    return named(method, name, f"Return the {what} of every leaf.")


def _with_indices(
    name: str, build: Callable[[Callable[..., Tensor]], Any], return_indices: bool
) -> Any:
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
