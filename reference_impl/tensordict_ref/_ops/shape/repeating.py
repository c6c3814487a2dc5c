"""Operations that give an element more than once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

import torch
from torch import Size, Tensor

from ..._core.builtin import T
from ..._core.dims import Names, resolve_dim
from ..._core.errors import IndexValueError
from ..._core.node import BatchExempt, Node
from ..._core.stacks import exclusive_keys
from ..._core.trees import missing
from .arguments import as_arguments, as_integers, integers
from .results import dense_where_alike, inherit_lock, moved, reshaped, with_object_rows

V = TypeVar("V")


def expand(self: T, *shape: Any, size: Sequence[int] | None = None) -> T:
    """Return a view that repeats the batch along new dimensions and those of size 1."""
    result = _expanded(self, integers("expand", shape, size), self._names)
    added = len(result._batch_size) - len(self._batch_size)
    if added and 0 not in result._batch_size:
        result = with_object_rows(result, [0] * added)
    return inherit_lock(self, result)


def broadcast_to(self: T, shape: Sequence[int]) -> T:
    """Return a tensordict broadcast to a batch size, without copying."""
    return inherit_lock(self, _expanded(self, as_integers(shape), None))


def _expanded(self: T, sizes: tuple[int, ...], names: Names) -> T:
    old = self._batch_size
    ndim, added = len(old), len(sizes) - len(old)
    new, fits = list(sizes), added >= 0
    for dim, size in enumerate(sizes):
        if dim >= added >= 0 and old[dim - added] != 1:
            new[dim] = old[dim - added]
            fits = fits and (size == -1 or size == new[dim])
        elif size < 0:
            new[dim] = 1
            fits = fits and size == -1 and dim >= added
    if not fits:
        raise RuntimeError(f"The batch size {list(old)} does not expand to {list(sizes)}.")
    result = self._reshape(
        lambda leaf: leaf.expand(*as_arguments(sizes + (-1,) * (leaf.ndim - ndim))),
        Size(new),
        names and (None,) * added + names,
    )
    return dense_where_alike(result)


def expand_as(self: T, other: Any) -> T:
    """Return a view expanded to the shape of a tensor, or leaf by leaf to a tensordict."""
    if isinstance(other, Tensor) or self._is_non_tensor:
        return self.expand(other.shape)
    if exclusive_keys(self):
        return self.expand(other.shape)._by_part(expand_as, other)
    entries = {}
    for key, value in self._items():
        model = other._get(key)
        if model is None:
            raise missing(other, key)
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(other._batch_size)
        elif isinstance(value, Node):
            entries[key] = value.expand_as(model)  # type: ignore[attr-defined]
        else:
            try:
                entries[key] = value.expand(model.shape)
            except RuntimeError as error:
                raise RuntimeError(f"{error} (for the entry {key!r})") from error
    return self._like(entries, other._batch_size, None, self._device)


def repeat(self: T, *repeats: Any, inplace: bool = False) -> T:
    """Return a tensordict that holds the whole batch several times along each dimension."""
    counts = integers("repeat", repeats)
    if len(counts) != len(self._batch_size):
        raise ValueError(
            f"repeat needs one count for each dimension of {list(self._batch_size)}, "
            f"and got {list(counts)}."
        )
    return inherit_lock(self, _tiled(self, counts, self._names, inplace))


def tile(self: T, dims: int | Sequence[int]) -> T:
    """Return a tensordict that repeats the whole batch, given any number of counts."""
    counts = as_integers(dims)
    counts = (1,) * (len(self._batch_size) - len(counts)) + counts
    return inherit_lock(self, dense_where_alike(_tiled(self, counts, None, False)))


def _tiled(self: T, counts: tuple[int, ...], names: Names, inplace: bool) -> T:
    if any(count < 0 for count in counts):
        raise RuntimeError(f"A count of repetitions is negative: {list(counts)}.")
    ndim = len(self._batch_size)
    old = (1,) * (len(counts) - ndim) + tuple(self._batch_size)
    return moved(
        self,
        lambda leaf: leaf.repeat(*as_arguments(counts + (1,) * (leaf.ndim - ndim))),
        Size([size * count if size > 0 else size for size, count in zip(old, counts)]),
        names,
        inplace,
    )


def repeat_interleave(
    self: T,
    repeats: Tensor | int,
    dim: int | None = None,
    *,
    output_size: int | None = None,
    inplace: bool = False,
) -> T:
    """Return a tensordict in which each element of the batch is followed by its copies."""
    old = self._batch_size
    if dim is None or not old:
        if inplace:
            raise RuntimeError("repeat_interleave(inplace=True) needs a batch dimension `dim`.")
        flat = self if len(old) == 1 else self.flatten()
        return flat.repeat_interleave(repeats, dim or 0, output_size=output_size)
    axis = resolve_dim(dim, len(old), IndexValueError)
    device = repeats.device if isinstance(repeats, Tensor) else self._device or "cpu"
    positions = torch.arange(old[axis], device=device)
    positions = positions.repeat_interleave(repeats, output_size=output_size)
    return reshaped(
        self,
        lambda leaf: leaf.index_select(axis, positions.to(leaf.device)),
        Size([*old[:axis], positions.shape[0], *old[axis + 1 :]]),
        self._names,
        inplace,
    )


def expand_right(tensor: V, shape: Sequence[int]) -> V:
    """Expand a tensor to a shape, adding dimensions on the right."""
    source: Any = tensor
    missing = len(shape) - source.ndim
    if missing < 0:
        raise RuntimeError(f"The shape {list(source.shape)} does not expand to {list(shape)}.")
    padded = source[(..., *[None] * missing)] if missing else source
    return padded.expand(*as_arguments(tuple(shape)))


def expand_as_right(tensor: V, dest: Any) -> V:
    """Expand a tensor to the shape of another, adding dimensions on the right."""
    return expand_right(tensor, dest.shape)
