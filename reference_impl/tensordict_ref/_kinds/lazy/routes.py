"""Which members of a stack an index selects, and what it asks of each and gives to each."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import torch
from torch import Size, Tensor

from ..._core.index import ALL, Index, is_advanced
from ..._core.node import BatchExempt, Node


class Route(NamedTuple):
    """The selection has the sizes `shape` from dimension `dim` on, and one pick for each cell."""

    dim: int
    shape: tuple[int, ...]
    picks: list[tuple[int, Index]]  # A member's number, and the index within it.


def route(index: Index, stack_dim: int, count: int) -> Route:
    """Split an index on a stack of `count` members, by torch's rules."""
    if not stack_dim and index and type(index[0]) is int:
        return Route(0, (), [(index[0], index[1:])])
    items: list[Any] = [
        item if item is None or type(item) is slice or is_advanced(item) else int(item)
        for item in index
    ]
    consuming = [at for at, item in enumerate(items) if item is not None and not _is_flag(item)]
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


def _is_flag(item: Any) -> bool:
    """Whether an item is a lone bool, which adds a dimension of size 1 or 0."""
    return isinstance(item, Tensor) and item.ndim == 0


def _shape(item: Tensor) -> tuple[int, ...]:
    return (int(item),) if _is_flag(item) else item.shape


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
