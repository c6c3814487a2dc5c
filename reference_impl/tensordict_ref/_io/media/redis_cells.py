"""Where on the server the values lie that an index selects, and how an object is written there."""

from __future__ import annotations

import base64
import itertools
import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Size, Tensor

from ..._core.index import Index, plain_index, selects_all
from .medium import narrowed, serialized

# Indices that apply one after the other, as those of a view of a view do.
Chain: TypeAlias = tuple[Any, ...]
# What it costs the server to read one more span, in bytes of transfer.
_SPAN_COST = 512


class Part(NamedTuple):
    """Some elements of a stored tensor."""

    shape: Size
    spans: list[int]  # Starts and lengths in turn, in bytes.
    # If the spans hold the cells in another order: each cell's number among the stored ones.
    order: Tensor | None = None
    first_dim: int = 0  # The dimension that is stored first, if the part is a whole tensor.

    def decoded(self, data: bytes, dtype: torch.dtype) -> Tensor:
        if not data:
            return torch.empty(self.shape, dtype=dtype, device="cpu")
        flat = torch.frombuffer(bytearray(data), dtype=torch.uint8)
        if self.order is not None:
            width = self.shape.numel() // len(self.order) * dtype.itemsize
            flat = flat.view(-1, width)[self.order].view(-1)
        sizes, dim = list(self.shape), self.first_dim
        if not dim:
            return flat.view(dtype).view(sizes)
        return flat.view(dtype).view([sizes.pop(dim), *sizes]).movedim(0, dim).contiguous()

    def encoded(self, block: Tensor) -> Tensor:
        """The inverse of `decoded`, for a contiguous tensor of this shape."""
        if self.order is None:
            return block.movedim(self.first_dim, 0) if self.first_dim else block
        cells = block.view(len(self.order), -1)
        # Of several values for one cell, the last is written.
        _, from_end = np.unique(self.order.numpy()[::-1], return_index=True)
        return cells[torch.from_numpy(len(cells) - 1 - from_end)]


def part_of(
    shape: Size, itemsize: int, chain: Chain, first_dim: int = 0, start: int = 0, gaps: bool = False
) -> Part:
    """The part that `chain` selects. With `gaps`, its spans may also hold other cells."""
    chain = tuple(index for index in chain if index is not ...)
    index, depth = _shortest(chain[0] if chain else (), shape)
    if len(chain) < 2 and not index:
        return Part(shape, _span(start, shape.numel() * itemsize), None, first_dim)
    if len(chain) == len(index) == depth == 1 and not first_dim and shape:
        rows, rest = narrowed(index, shape)
        if isinstance(rows, slice) and rows.step in (None, 1):
            count, width = rows.stop - rows.start, shape[1:].numel() * itemsize
            selected = shape[1:] if rest[0] == 0 else Size([count, *shape[1:]])
            return Part(selected, _span(start + rows.start * width, count * width))
    depth = len(shape) if len(chain) > 1 else max(depth, first_dim and first_dim + 1)
    numbers = cell_numbers(shape[:depth], (index, *chain[1:]), first_dim)
    selected, width = numbers.shape + shape[depth:], shape[depth:].numel() * itemsize
    if not selected.numel():
        return Part(selected, [])
    cells, order = (array.numpy() for array in numbers.flatten().unique(return_inverse=True))
    firsts = np.flatnonzero(np.diff(cells, prepend=-2) != 1)
    starts, lengths = cells[firsts], np.diff(firsts, append=len(cells))
    if gaps and (cells[-1] + 1 - cells[0] - len(cells)) * width < len(firsts) * _SPAN_COST:
        starts, lengths, order = cells[:1], cells[-1:] + 1 - cells[0], cells[order] - cells[0]
    spans = np.stack([start + starts * width, lengths * width], 1).ravel().tolist()
    return Part(selected, spans, torch.from_numpy(order))


def _span(start: int, length: int) -> list[int]:
    return [start, length] if length else []


def _shortest(index: Any, shape: Size) -> tuple[Index, int]:
    """The index without the full slices at its end, and the number of dimensions that it takes."""
    parts, taken = plain_index(index, shape)
    while parts and taken <= len(shape) and selects_all(parts[-1:]):
        parts = parts[:-1]
    # A mask that is left in a plain index has no dimensions, and takes none.
    masks = sum(isinstance(part, Tensor) and part.dtype is torch.bool for part in parts)
    return parts, len(parts) - masks - sum(part is None for part in parts)


def cell_numbers(shape: Size, chain: Chain, first_dim: int = 0) -> Tensor:
    """The place of each selected cell in row-major order, once `first_dim` is moved to the front.

    The work follows the selection, and not the length of the first dimension.
    """
    first, *later = (_on_cpu(index) for index in chain)
    rows, rest = narrowed(first, shape)
    axes = [torch.arange(size, device="cpu") for size in shape[1:]]
    if isinstance(rows, np.ndarray):
        axes.insert(0, torch.from_numpy(rows).long())
    elif shape:
        axes.insert(0, torch.arange(*(rows or slice(None)).indices(shape[0]), device="cpu"))
    stored = sorted(range(len(shape)), key=lambda dim: dim != first_dim)
    zero = torch.zeros((), dtype=torch.int64, device="cpu")
    numbers = zero.expand([len(axis) for axis in axes])[rest]
    for dim, grid in enumerate(torch.meshgrid(*axes, indexing="ij") if axes else ()):
        step = math.prod(shape[later_dim] for later_dim in stored[stored.index(dim) + 1 :])
        numbers = numbers + grid[rest] * step
    for index in later:
        numbers = numbers[index]
    return numbers


def _on_cpu(index: Any) -> Any:
    if isinstance(index, tuple):
        return tuple(map(_on_cpu, index))
    return index.cpu() if isinstance(index, Tensor) else index


# A column of objects is one JSON array, in which each cell has a slot of its own. A cell's text
# includes the brackets and the comma around its value. A value that JSON cannot hold is a pickle in
# base 64, after this mark.
_PICKLE = b"!"


def cell_text(value: Any, number: int, shape: Sequence[int]) -> bytes:
    encoding, content = serialized(value)
    if encoding != "json":
        content = _PICKLE + base64.b64encode(content)
    opened, closed = _brackets(number, shape), _brackets(number + 1, shape)
    return b"[" * opened + content + b"]" * closed + b"," * (closed < len(shape))


def cell_content(text: bytes, number: int, shape: Sequence[int]) -> Any:
    """The value of a cell or, as `bytes`, its pickle."""
    closed = _brackets(number + 1, shape)
    content = text[_brackets(number, shape) : -closed - (closed < len(shape))]
    if content.startswith(_PICKLE):
        return base64.b64decode(content[1:], validate=True)
    return json.loads(content)


def _brackets(number: int, shape: Sequence[int]) -> int:
    """How many lists start at that cell."""
    return sum(number % math.prod(shape[dim:]) == 0 for dim in range(len(shape)))


def is_pickled(text: bytes) -> bool:
    return text.lstrip(b"[").startswith(_PICKLE)


def in_slots(texts: list[bytes]) -> tuple[bytes, bytes]:
    """The column, with some room after each cell, and the offsets of its slots."""
    slots = [text + b"\t" * (len(text) // 4 + 2) for text in texts]
    offsets = np.fromiter(itertools.accumulate(map(len, slots), initial=0), "<i8")
    return b"".join(slots) + b"\n", offsets.tobytes()


def flattened(rows: Any, depth: int) -> list[Any]:
    cells = [rows]
    for _ in range(depth):
        cells = [cell for row in cells for cell in row]
    return cells


def nested(cells: list[Any], shape: Sequence[int]) -> Any:
    """The inverse of `flattened`, for a shape without zeros."""
    for size in reversed(shape):
        cells = [cells[start : start + size] for start in range(0, len(cells), size)]
    return cells[0]
