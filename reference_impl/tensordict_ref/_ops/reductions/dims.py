"""What the reductions share: the meaning of `dim`, `keepdim` and `reduce`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Size, Tensor

from ..._core.dims import Names, as_names, resolve_dim, spelled
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.whole_leaves import Layout, Rename, across_batch, no_batch, same_batch

Dim: TypeAlias = int | Sequence[int] | str | None


def without(dims: Sequence[int] | None, keepdim: bool) -> Layout:
    """The layout that is left of each node once `dims`, or all its dimensions, are reduced."""

    def layout(node: Node) -> tuple[Size, Names]:
        size = node._batch_size
        kept = [] if dims is None else [d for d in range(len(size)) if d not in dims]
        if keepdim:
            return Size([n if d in kept else 1 for d, n in enumerate(size)]), node._names
        names = node._names and as_names([node._names[d] for d in kept])
        return Size([size[d] for d in kept]), names or None

    return layout


def only_dim(dim: Any, name: str) -> Any:
    """`dim` for a reduction that reports positions, which exist along one dimension only."""
    if not isinstance(dim, (tuple, list)):
        return dim
    if len(dim) > 1:
        raise TypeError(f"{name}() takes one dimension, not {dim}. Flatten them first.")
    message = f"A tuple as the dim of {name}() is deprecated, and goes in 0.17. Pass an int."
    warnings.warn(message, DeprecationWarning, stacklevel=3)
    return dim[0] if dim else None


def over_several(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """A torch reduction that takes one dimension, as one that also takes a tuple of them."""

    def reduce(leaf: Tensor, **options: Any) -> Tensor:
        if not isinstance(options.get("dim"), tuple):
            return function(leaf, **options)
        dims = sorted(resolve_dim(d, leaf.ndim) for d in options["dim"])
        kept = [d for d in range(leaf.ndim) if d not in dims]
        result = function(leaf.permute(*kept, *dims).flatten(len(kept)), dim=-1)
        if not options["keepdim"]:
            return result
        leading = result.shape[: result.ndim - len(kept)]
        return result.reshape(*leading, *(n if d in kept else 1 for d, n in enumerate(leaf.shape)))

    return reduce


def _features(leaf: Tensor, batch_dims: int) -> Tensor:
    """`leaf` with exactly one feature dimension."""
    return leaf.flatten(batch_dims) if leaf.ndim > batch_dims else leaf.unsqueeze(-1)


def _checked(dim: Dim, keepdim: bool) -> Any:
    """`dim` as None, "feature", an int or a tuple of ints."""
    if isinstance(dim, str):
        if dim != "feature":
            raise TypeError(f"dim is an int, a tuple of ints or 'feature', not {dim!r}.")
        if keepdim:
            raise TypeError("keepdim=True cannot be used with dim='feature'.")
        return dim
    if isinstance(dim, (tuple, list)):
        return tuple(dim) or None
    return None if dim is NO_DEFAULT else dim


def reduce_leaves(
    td: Any,
    function: Callable[..., Any],
    dim: Dim,
    keepdim: bool,
    together: bool | None = None,
    rename: Rename = None,
    leading: tuple[int, ...] = (),
) -> Any:
    """Reduce each leaf, or with `together` all of them at once.

    `function` is called as torch's reductions are: with a tensor alone, or with `dim` and
    `keepdim` too. `leading` is the shape that it puts before the dimensions that remain.
    """
    keepdim = bool(keepdim)
    dims = _checked(dim, keepdim)
    if together:
        return _reduce_together(td, function, dims, keepdim)
    layout: Layout
    if dims is None:
        layout = without(None, True) if keepdim else no_batch

        def on_leaf(leaf: Tensor, batch_dims: int) -> Tensor:
            result = function(leaf)
            return result.reshape(leading + (1,) * leaf.ndim) if keepdim else result

    elif dims == "feature":
        layout = same_batch

        def on_leaf(leaf: Tensor, batch_dims: int) -> Tensor:
            return function(_features(leaf, batch_dims), dim=-1, keepdim=False)

    else:
        ndim, several = len(td._batch_size), isinstance(dims, tuple)
        resolved = tuple(resolve_dim(d, ndim) for d in (dims if several else (dims,)))
        layout = without(resolved, keepdim)

        def on_leaf(leaf: Tensor, batch_dims: int) -> Tensor:
            return function(leaf, dim=resolved if several else resolved[0], keepdim=keepdim)

    if leading and layout is not no_batch:
        layout = _after(leading, layout)
    return across_batch(td, on_leaf, layout, rename, pass_batch_dims=True)


def _after(leading: tuple[int, ...], layout: Layout) -> Layout:
    def longer(node: Node) -> tuple[Size, Names]:
        size, names = layout(node)
        unnamed = (None,) * len(leading)
        return Size((*leading, *size)), as_names(unnamed + spelled(names, len(size)))

    return longer


def _whole_leaves(node: Node) -> list[Tensor]:
    leaves = []
    for _, value in node._items():
        if isinstance(value, Node):
            leaves += _whole_leaves(value)
        elif not isinstance(value, BatchExempt):
            leaves.append(value)
    return leaves


def _reduce_together(td: Node, function: Callable[..., Any], dims: Any, keepdim: bool) -> Any:
    leaves = td._tensors() if dims is None else _whole_leaves(td)
    if not leaves:
        raise ValueError("reduce=True needs a tensor, and this tensordict holds none.")
    batch_dims = len(td._batch_size)
    if dims is None:
        result = function(torch.cat([(x.values() if x.is_nested else x).flatten() for x in leaves]))
        return result.reshape(result.shape + (1,) * batch_dims) if keepdim else result
    if dims == "feature":
        joined = torch.cat([_features(leaf, batch_dims) for leaf in leaves], -1)
        return function(joined, dim=-1, keepdim=False)
    several = isinstance(dims, tuple)
    listed = tuple(
        resolve_dim(d, batch_dims) if d < 0 else d for d in (dims if several else [dims])
    )
    joined = torch.cat(leaves, listed[0])
    return function(joined, dim=listed if several else listed[0], keepdim=keepdim)
