"""The batch as a grid, and each tensor's shape split into batch and feature dimensions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..elements import element
from .parts import Drawing, Key, Subject, key_text, moments, number, panel, row, tensors

# The most that a grid can hold with a value in each cell.
_MOST_VALUES, _MOST_COLUMNS = 48, 10
# In pixels: the room for a grid without values, and the sizes that its cells may have.
_WIDTH, _HEIGHT, _SMALLEST, _LARGEST = 220, 130, 3, 18


class Batch(NamedTuple):
    size: list[int]
    names: list[str | None]
    shapes: dict[Key, list[int]]
    shown: Key | None  # The tensor whose values fill the grid.
    values: list[str]


def look(node: Any) -> Batch:
    found, size = tensors(node), list(node.batch_size)
    shapes = {key: list(tensor.shape) for key, tensor in found.items()}
    # Only values that differ show where each element of the batch went.
    for key, tensor in found.items() if _has_room_for_values(size) else ():
        if shapes[key] == size and not tensor.is_meta:
            values = [number(value) for value in tensor.flatten().tolist()]
            if len(set(values)) > 1 or len(values) == 1:
                return Batch(size, list(node.names), shapes, key, values)
    return Batch(size, list(node.names), shapes, None, [])


def _has_room_for_values(size: list[int]) -> bool:
    return 0 < math.prod(size) <= _MOST_VALUES and _sheets(size)[2] <= _MOST_COLUMNS


def _sheets(size: list[int]) -> tuple[int, int, int]:
    """The last two dimensions are rows and columns. Those before them repeat the sheet."""
    *others, rows, columns = [1, 1, *size]
    return math.prod(others), rows, columns


def _cell_size(batches: Sequence[Batch]) -> int | None:
    """One size for all the grids of a picture. If one of them does not fit, none is drawn."""
    sizes = [_LARGEST]
    for count, rows, columns in (_sheets(batch.size) for batch in batches):
        if not count * rows * columns:
            return None
        sizes += [_WIDTH // (count * columns + count - 1), _HEIGHT // rows]
    return min(sizes) if min(sizes) >= _SMALLEST else None


def draw(subjects: Sequence[Subject]) -> Drawing:
    shown = list(moments(subjects))
    pixels = _cell_size([batch for *_, batch in shown])
    panels = [
        panel(name, _size(batch), _table(batch), _grid(batch, pixels) if pixels else "", when=when)
        for name, when, batch in shown
    ]
    caption = "Each tensor's shape starts with the batch size. The rest are its feature dimensions."
    caption += " A cell of the grid is one element of the batch." if pixels else ""
    words = (f"{name} {when}".strip() + "".join(_words(batch)) for name, when, batch in shown)
    return Drawing(row(panels), caption, " ".join(words))


def _size(batch: Batch) -> str:
    names = f", names {batch.names}" if any(batch.names) else ""
    return element("div.pic-fact", f"batch size {batch.size}{names}")


def _grid(batch: Batch, pixels: int) -> str:
    count, rows, columns = _sheets(batch.size)
    style = f"--rows: {rows}; --columns: {columns}; --cell: {pixels}px"
    if not batch.shown:
        return element("div.pic-sheets", [element("div.pic-squares", style=style)] * count)
    cells, step = [element("span.pic-cell", text) for text in batch.values], rows * columns
    sheets = (cells[start : start + step] for start in range(0, len(cells), step))
    return element(
        "div.pic-sheets",
        [element("div.pic-grid", sheet, style=style) for sheet in sheets],
        element("span.pic-fact.pic-label", f"the values of {key_text(batch.shown)}"),
    )


def _table(batch: Batch) -> str:
    count = len(batch.size)
    cells = [element("span.pic-fact", text) for text in ("", "batch", "features")]
    for key, shape in batch.shapes.items():
        cells.append(element("span.pic-key", key_text(key)))
        for style, sizes in [("pic-batched", shape[:count]), ("pic-feature", shape[count:])]:
            dims = [element(f"span.pic-dim.{style}", str(size)) for size in sizes]
            cells.append(element("span", dims or element("span.pic-fact", "none")))
    return element("div.pic-shapes", cells) if batch.shapes else ""


def _words(batch: Batch) -> Iterator[str]:
    yield f" has the batch size {batch.size}."
    for key, shape in batch.shapes.items():
        yield f" {key_text(key)} has the feature dimensions {shape[len(batch.size) :]}."
    if batch.shown:
        yield f" In order, {key_text(batch.shown)} holds {', '.join(batch.values)}."
