"""Operations that give some of the elements."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core.builtin import T
from ..._core.dims import as_names, resolve_dim
from ..._core.errors import IndexRuntimeError
from ..._core.index import ALL, plain_index, selection
from ..._core.locks import as_view_of
from ..._core.stacks import is_uneven
from .arguments import as_integers
from .results import dense_where_alike, inherit_lock, moved


def split(self: T, split_size: int | Sequence[int], dim: int = 0) -> tuple[T, ...]:
    """Cut the tensordict into pieces of given sizes along a batch dimension."""
    dim = resolve_dim(dim, len(self._batch_size))
    total, sizes = self._batch_size[dim], as_integers(split_size)
    if not isinstance(split_size, int) and getattr(split_size, "ndim", None) != 0:
        if not sizes or min(sizes) < 0 or sum(sizes) != total:
            raise RuntimeError(
                f"The sizes {list(sizes)} must not be negative, and must add up to {total}."
            )
        return _cut_at(self, list(itertools.accumulate(sizes[:-1])), dim)
    if sizes[0] < 0 or (sizes[0] == 0 and total):
        raise ValueError(f"split_size must be positive, and is {split_size}.")
    return _cut_at(self, list(range(sizes[0], total, sizes[0] or 1)), dim)


def chunk(self: T, chunks: int, dim: int = 0) -> tuple[T, ...]:
    """Cut a batch dimension into at most a given number of equal pieces."""
    if chunks < 1:
        raise ValueError(f"chunks must be positive, and is {chunks}.")
    total = self._batch_size[resolve_dim(dim, len(self._batch_size))]
    return self.split(-(-total // chunks) if total else [0] * chunks, dim)


def tensor_split(
    self: T, indices_or_sections: int | Sequence[int] | Tensor, dim: int = 0
) -> tuple[T, ...]:
    """Cut a batch dimension into an exact number of pieces, or at given positions."""
    dim = resolve_dim(dim, len(self._batch_size))
    where: Any = indices_or_sections
    if isinstance(where, Tensor):
        if where.dtype is not torch.long or where.ndim > 1 or not where.is_cpu:
            raise ValueError("A tensor of positions has dtype long, 0 or 1 dims, on the CPU.")
        where = where.tolist()
    if hasattr(where, "__len__"):
        return _cut_at(self, list(as_integers(where)), dim)
    if where < 1:
        raise ValueError(f"The number of sections must be positive, and is {where}.")
    size, larger = divmod(self._batch_size[dim], where)
    return _cut_at(self, [size * at + min(at, larger) for at in range(1, where)], dim)


def _cut_at(self: T, positions: list[int], dim: int) -> tuple[T, ...]:
    old, front = self._batch_size, (ALL,) * dim
    before, total, after = old[:dim], old[dim], old[dim + 1 :]
    spans = [slice(*ends) for ends in zip([0, *positions], [*positions, total])]
    pieces = self._cut(
        lambda leaf: leaf.tensor_split(positions, dim),
        [(*front, span) for span in spans],
        [Size([*before, len(range(*span.indices(total))), *after]) for span in spans],
        self._names,
    )
    return tuple([inherit_lock(self, piece, is_view=True) for piece in pieces])


def narrow(self: T, dim: int, start: int, length: int) -> T:
    """Return a run of consecutive positions along a batch dimension."""
    old = self._batch_size
    dim = resolve_dim(dim, len(old))
    start, length = as_integers((start, length))
    if not -old[dim] <= start <= old[dim]:
        raise IndexError(f"The start {start} is out of range for the size {old[dim]}.")
    start += old[dim] if start < 0 else 0
    if length < 0 or start + length > old[dim]:
        raise RuntimeError(f"{length} positions from {start} on do not fit in {old[dim]}.")
    index = (*[ALL] * dim, slice(start, start + length))
    result = self._index(index, Size([*old[:dim], length, *old[dim + 1 :]]), self._names)
    return inherit_lock(self, result, is_view=True)


def gather(self: T, dim: int, index: Tensor, out: Any = None, *, inplace: bool = False) -> T:
    """Return the elements that an index tensor picks along a batch dimension."""
    old = self._batch_size
    dim = resolve_dim(dim, len(old), IndexRuntimeError)
    if inplace and out is not None:
        raise ValueError("gather takes `out` or inplace=True, and not both.")
    if inplace and index.ndim < len(old):
        raise NotImplementedError("gather(inplace=True) needs an index with all batch dims.")
    # An index with fewer dimensions holds for all positions of the others.
    size = Size([*index.shape, *[1 if at == dim else n for at, n in enumerate(old)][index.ndim :]])
    if len(size) > len(old) or any(size[at] > n for at, n in enumerate(old) if at != dim):
        raise RuntimeError(
            f"An index of the shape {list(index.shape)} does not fit the batch {list(old)}."
        )
    if out is not None and out._batch_size != index.shape:
        raise RuntimeError(
            f"`out` has the batch size {list(out._batch_size)}, and needs {list(index.shape)}."
        )

    def gathered(leaf: Tensor) -> Tensor:
        padded = index.reshape((*index.shape, *[1] * (leaf.ndim - index.ndim)))
        return leaf.gather(dim, padded.to(leaf.device).expand(size + leaf.shape[len(old) :]))

    result = moved(self, gathered, size, self._names, inplace)
    if not inplace:
        result = dense_where_alike(result)
    if index.ndim < len(old):
        result.batch_size = index.shape
    return result if out is None else out.update_(result)


def masked_select(self: T, mask: Tensor, *, inplace: bool = False) -> T:
    """Return the elements of the batch at which a mask is true."""
    old = self._batch_size
    if mask.dtype not in (torch.bool, torch.uint8):
        raise RuntimeError(f"A mask holds booleans, and this one holds {mask.dtype}.")
    while mask.ndim > len(old) and mask.shape[-1] == 1:
        mask = mask.squeeze(-1)
    index, taken = plain_index(mask, old)
    if taken > len(old):
        raise IndexError(f"The mask has the shape {list(mask.shape)}, past {list(old)}.")
    size, _ = selection(index, old, None)
    if not inplace and self._has_members() and is_uneven(self):
        return self._index(index, size, None)._map(torch.clone)
    source: Any = self if inplace or self._stable_leaves else self.contiguous()
    return moved(source, lambda leaf: leaf[index], size, None, inplace)


def unbind(self: T, dim: int) -> tuple[T, ...]:
    """Return the slices of the tensordict along a batch dimension, without that dimension."""
    shape, names = self._batch_size, self._names
    dim = resolve_dim(dim, len(shape))
    front = (ALL,) * dim
    pieces = self._cut(
        lambda leaf: leaf.unbind(dim),
        [(*front, position) for position in range(shape[dim])],
        [shape[:dim] + shape[dim + 1 :]] * shape[dim],
        names and as_names(names[:dim] + names[dim + 1 :]),
    )
    return tuple([as_view_of(self, piece) for piece in pieces] if self._locked else pieces)
