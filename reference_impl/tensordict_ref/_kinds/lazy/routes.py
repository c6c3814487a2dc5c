"""Which members of a stack an index selects, and what it asks of each and gives to each."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import torch
from torch import Size, Tensor

from ..._core.node import BatchExempt, Node

ALL = slice(None)


class Route(NamedTuple):
    """The selection has the sizes `shape` from dimension `dim` on, and one pick for each cell."""

    dim: int
    shape: tuple[int, ...]
    picks: list[tuple[int, tuple[Any, ...]]]  # A member's number, and the index within it.


def route(index: tuple[Any, ...], stack_dim: int, count: int) -> Route:
    """Split an index that has no ellipsis, by torch's rules."""
    items = [part for item in index for part in _plain(item)]
    consuming = [at for at, item in enumerate(items) if _consumes(item)]
    while len(consuming) <= stack_dim:
        consuming.append(len(items))
        items.append(ALL)
    at = consuming[stack_dim]
    own, rest = items[at], (*items[:at], *items[at + 1 :])
    if type(own) is int:
        return Route(0, (), [(own, rest)])

    # torch applies integers first. The dimensions of the index tensors then take the place of those
    # tensors if they are neighbours, and go to the front if they are not.
    kept = [place for place, item in enumerate(items) if type(item) is not int]
    advanced = [rank for rank, place in enumerate(kept) if is_advanced(items[place])]
    rank = kept.index(at)
    if not advanced:
        numbers = range(count)[own]
        return Route(rank, (len(numbers),), [(number, rest) for number in numbers])
    start = advanced[0] if advanced[-1] - advanced[0] == len(advanced) - 1 else None
    shapes = [_shape(items[kept[rank]]) for rank in advanced]
    shape = torch.broadcast_shapes(*shapes) if shapes[1:] else Size(shapes[0])
    if isinstance(own, slice):
        dim = rank - sum(other < rank for other in advanced)
        if start is None or start < rank:
            dim += len(shape)
        if start is None:
            # This keeps those dimensions in front, though the slice between them is gone.
            rest = (torch.tensor(True, device="cpu"), *rest)
        numbers = range(count)[own]
        return Route(dim, (len(numbers),), [(number, rest) for number in numbers])

    def column(item: Any) -> list[Any]:
        if isinstance(item, Tensor):
            return item.expand(shape).flatten().tolist()
        return [item] * shape.numel()

    rows = zip(column(own), *(column(item) for item in rest if not _is_flag(item)))
    return Route(start or 0, tuple(shape), [(row[0], row[1:]) for row in rows])


def without_ellipsis(index: Any, ndim: int) -> tuple[Any, ...]:
    """Any torch index on `ndim` dimensions, as a tuple that `route` takes."""
    items = [
        part for item in (index if type(index) is tuple else (index,)) for part in _plain(item)
    ]
    for at, item in enumerate(items):
        if item is Ellipsis:
            items[at : at + 1] = [ALL] * (ndim + 1 - sum(map(_consumes, items)))
            break
    return tuple(items)


def is_advanced(item: Any) -> bool:
    """Whether torch copies for this part of an index."""
    if isinstance(item, Tensor):
        return item.ndim > 0 or item.dtype is torch.bool
    return not (item is None or item is Ellipsis or type(item) in (int, slice))


def selects_all(index: tuple[Any, ...]) -> bool:
    return all(type(item) is slice and item == ALL for item in index)


def _plain(item: Any) -> tuple[Any, ...]:
    """`item` in terms of ints, slices, None, flags and integer tensors that have dimensions."""
    if item is None or item is Ellipsis or type(item) in (int, slice):
        return (item,)
    item = torch.as_tensor(item)
    if item.ndim == 0:
        return (item if item.dtype is torch.bool else item.item(),)
    if item.dtype in (torch.bool, torch.uint8):
        return item.nonzero(as_tuple=True)
    return (item,)


def _consumes(item: Any) -> bool:
    return item is not None and not _is_flag(item)


def _is_flag(item: Any) -> bool:
    """Whether a plain item is a lone bool, which adds a dimension of size 1 or 0."""
    return isinstance(item, Tensor) and item.ndim == 0


def _shape(item: Tensor) -> tuple[int, ...]:
    return (int(item),) if _is_flag(item) else item.shape


def broadcast(value: Tensor, shape: Size, index: tuple[Any, ...]) -> Tensor:
    """`value` in the shape of `leaf[index]`, for a leaf of that shape."""
    if -1 in shape:
        sizes = [2**20 if size < 0 else size for size in shape]
        ndim = torch.empty(sizes, device="meta")[index].ndim
        return value[(None,) * (ndim - value.ndim)]
    target = shape if selects_all(index) else torch.empty(()).expand(shape)[index].shape
    while value.ndim > len(target) and value.shape[0] == 1:
        value = value[0]
    return value.expand(target)


def cut(value: Any, where: Route) -> list[Any]:
    """The piece for each pick of a value that has the shape of the selection, or of a constant."""
    if isinstance(value, BatchExempt) or not isinstance(value, (Tensor, Node)):
        return [value] * math.prod(where.shape)
    pieces: list[Any] = [value]
    for size in where.shape:
        rows = [piece.unbind(where.dim) for piece in pieces]
        if any(len(row) not in (1, size) for row in rows):
            raise RuntimeError(f"A value of size {len(rows[0])} does not fit {size} members.")
        pieces = [cell for row in rows for cell in row * (size // len(row) if row else 0)]
    return pieces
