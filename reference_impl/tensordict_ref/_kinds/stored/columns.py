"""Reading and writing some rows of the non-tensor data in a file, and none of the others."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from torch import Size

from ..._core import builtin
from ..._core.index import Index
from ..._core.member_objects import same_value
from ..._io.media.arrays import Column, flat
from ..._io.media.medium import Boxed, Rows, Sort, narrowed


def column_of(node: Any, key: str) -> Column | None:
    """The entry as a column, if it is one and has a value for each position of the batch."""
    size = node._batch_size
    if not size or node._sort(key) is not Sort.OBJECT:
        return None
    column = node._medium.column((*node._path, key))
    return column if column and column.shape[: len(size)] == size and all(column.shape) else None


def reads_by_row(node: Any, column: Column | None) -> bool:
    """Another tool's strings are one object for the whole batch, unless the user says otherwise."""
    return column is not None and (node._foreign_as_stack or not column.foreign)


def peek_classes(node: Any, shown: Any) -> list[tuple[str, Any]]:
    """`_peek_classes` of `shown`, which is `node` or a window on it. No column is read."""
    items = []
    for key in node._keys():
        column = column_of(node, key)
        if column is None or 0 in shown._batch_size:
            items.append((key, shown._peek(key)))
            continue
        value: Any = builtin.NonTensorData(None)
        own_dims = not column.foreign and len(column.shape) > len(node._batch_size)
        if reads_by_row(node, column) and (shown._batch_size or own_dims):
            value = builtin.NonTensorStack(value)
        items.append((key, value))
    return items


def rows_at(node: Any, key: str, index: Index) -> tuple[Any, Index]:
    """A part of a non-tensor entry, and the index that selects from it what `index` would."""
    column = column_of(node, key)
    if column is None or not reads_by_row(node, column):
        return node._get(key), index
    rows, rest = narrowed(index, Size(column.shape))
    return _stack(node, key, column, rows)[0], rest


def write_at(node: Any, key: str, index: Index, value: Any) -> Callable[[], object]:
    """`entry[index] = value` on non-tensor data. The result takes that write back."""
    medium, path, column = node._medium, (*node._path, key), column_of(node, key)
    if column is not None:
        rows, rest = narrowed(index, Size(column.shape))
        stack, shape = _stack(node, key, column, rows)
        before, cells = _cells(stack, shape), None
        if not reads_by_row(node, column) and _is_whole_column(node, key, value):
            return lambda: None  # It comes from another row, which has that very object.
        try:
            cells = _cells(stack._assigned(rest, value), shape)
        except ValueError:
            if not column.foreign:
                raise
        if cells is not None and medium.write_cells(path, rows, cells, shape):
            return lambda: medium.write_cells(path, rows, before, shape)
        if column.foreign:
            raise TypeError(
                f"Cannot write this value into {medium.place(path)}, a column of the dtype "
                f"{medium.find(path).dtype}. Use set() to replace the whole entry."
            )
    entry = node._get(key)
    old = entry._detached()
    node._put(key, entry._assigned(index, value))
    return lambda: node._put(key, old)


def _stack(node: Any, key: str, column: Column, rows: Rows) -> tuple[Any, tuple[int, ...]]:
    """Rows of a column as a `NonTensorStack`, and their shape in the file."""
    cells = node._medium.read_cells((*node._path, key), rows)
    shape = (len(cells), *column.shape[1:])
    if column.foreign:
        depth = len(node._batch_size)
        return node._unboxed(key, Boxed(_split(cells, depth), shape[:depth])), shape
    return node._unboxed(key, Boxed(cells, shape)), shape


def _split(array: Any, depth: int) -> Any:
    return [_split(row, depth - 1) for row in array] if depth else array


def _cells(stack: Any, shape: tuple[int, ...]) -> list[Any]:
    """One object for each element of the array. That may have more dimensions than the batch."""
    depth = len(stack._batch_size)
    cells = flat(stack.tolist(), depth)
    if depth == len(shape):
        return cells
    return [item for cell in cells for item in np.broadcast_to(cell, shape[depth:]).flat]


def _is_whole_column(node: Any, key: str, value: Any) -> bool:
    content = None if value._has_members() else value._content()
    return isinstance(content, np.ndarray) and same_value(content, node._get(key)._content())
