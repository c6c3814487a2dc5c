"""Reading along the batch dimensions."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from torch import Size, Tensor

from ..._core.builtin import T
from ..._core.dims import Names, as_names
from ..._core.errors import IndexRuntimeError
from ..._core.index import Index, is_view, out_of_bounds, plain_index, selection, selects_all
from ..._core.jagged import by_rows
from ..._core.keys import Key, as_path, try_path
from ..._core.locks import lock_backed
from ..._core.node import UNSET, BatchExempt, Node
from ..._core.trees import holder_of
from ..mapping.defaults import absent


def _index(self: T, index: Index, batch_size: Size, names: Names) -> T:
    """Hook: `leaf[index]` for each leaf. `index` is valid, and the result's layout is given."""
    entries = {}
    bare = index[0] if len(index) == 1 else index  # torch is faster without the tuple.
    for key, value in self._items():
        if type(value) is Tensor or not isinstance(value, (Node, BatchExempt)):
            try:
                entries[key] = value[bare]
            except RuntimeError as error:
                entries[key] = by_rows(key, value, itemgetter(bare), error)
        elif isinstance(value, Node):
            size, below = self._layout_below(value, batch_size, names)
            entries[key] = value._index(index, size, below)  # type: ignore[attr-defined]
        else:
            entries[key] = value._rebatched(batch_size)
    return self._like(entries, batch_size, names, self._device)


def _read_at(self: T, key: str, index: Any) -> Any:
    """Hook: `value[index]` for an entry that exists. A store reads no more than that."""
    return self._get(key)[index]


def _cut(
    self: T,
    cut: Callable[[Tensor], Sequence[Tensor]],
    indices: list[Index],
    sizes: list[Size],
    names: Names,
) -> list[T]:
    """`_index` for each of `indices`, where `cut` gives all pieces of a leaf in one call."""
    if not self._stable_leaves or not indices:
        return [self._index(index, size, names) for index, size in zip(indices, sizes)]
    columns = {}
    for key, value in self._items():
        pieces: Sequence[Any]
        if not isinstance(value, Tensor):
            below, below_names = self._layout_below(value, sizes[0], names)
            extra = below[len(sizes[0]) :]
            longer = [size + extra for size in sizes] if extra else sizes
            pieces = value._cut(cut, indices, longer, below_names)
        elif isinstance(value, BatchExempt) or value.is_nested:
            alone: Any = self._unwrapped()._holding({key: value})
            pieces = [alone._index(*at, None)._get(key) for at in zip(indices, sizes)]
        else:
            pieces = cut(value)
        columns[key] = pieces
    # Filling copies of one dict is faster than growing each from nothing.
    blank, device = dict.fromkeys(columns), self._device
    rows = [blank.copy() for _ in indices]
    for key, pieces in columns.items():
        for row, piece in zip(rows, pieces):
            row[key] = piece
    return [self._like(row, size, names, device) for row, size in zip(rows, sizes)]


def _as_view(self: T, result: T) -> T:
    """`result`, whose leaves are views. It is shared or memory-mapped if this node is."""
    if self._locked:
        source: Any = self._unwrapped()
        if source._backing:
            lock_backed(result, source._backing)
    return result


def __getitem__(self: T, index: Any) -> Any:
    """Read an entry by its key, or index the batch dimensions."""
    if isinstance(index, str):
        value = self._get(index)
        return value if isinstance(value, Tensor) else self._read((index,))
    if isinstance(index, tuple) and (path := try_path(index)):
        return self._read(path)
    shape, names = self._batch_size, self._names
    if type(index) is int and shape:
        if not -shape[0] <= index < shape[0] and shape[0] >= 0:
            raise out_of_bounds(index, 0, shape[0])
        return self._as_view(self._index((index,), shape[1:], names and as_names(names[1:])))
    index, taken = plain_index(index, shape)
    if taken > len(shape):
        return _past_batch(self, index, taken)
    if selects_all(index):
        return self
    result = self._index(index, *selection(index, shape, names))
    return self._as_view(result) if self._locked and _passes_lock(index) else result


def __getitems__(self: T, index: Any) -> Any:
    """Index the batch dimensions with the positions of a whole minibatch."""
    return self[index]


def _past_batch(self: T, index: Index, taken: int) -> Any:
    shape = self._batch_size
    if shape:
        size, _ = selection(index, shape + (-1,) * (taken - len(shape)), None)
    if not shape or size.count(-1) > shape.count(-1):
        raise IndexRuntimeError(
            f"too many indices: {taken} for a tensordict of the batch size {list(shape)}."
        )
    warn_past_batch(stacklevel=4)
    return _index_leaves(self, index, size)


def __iter__(self: T) -> Iterator[T]:
    """Iterate over the first batch dimension."""
    if not self._batch_size:
        raise TypeError(
            "iteration over a 0-d tensordict. For its entries use keys(), values() or items()."
        )
    return iter(self.unbind(0))


def get_at(self: T, key: Key, index: Any, default: Any = UNSET, **options: Any) -> Any:
    """Return part of the value at a key, or a default."""
    if not options:
        path = as_path(key)
        node: Any = self if len(path) == 1 else holder_of(self, path)
        if node is not None and node._has(path[-1]):
            return node._read_at(path[-1], index)
    value = self.get(key, None, **options)
    return absent(self, key, default) if value is None else value[index]


def warn_past_batch(stacklevel: int) -> None:
    warnings.warn(
        "The index runs past the batch dimensions, and is used on those of the leaves. "
        "From release 0.17 on it raises an IndexError: index the leaves themselves.",
        FutureWarning,
        stacklevel=stacklevel,
    )


def _index_leaves(node: Node, index: Index, batch_size: Size) -> Any:
    if node._is_non_tensor and not node._stable_leaves:
        raise IndexError("too many indices for non-tensor data with a value for each element.")
    entries = {}
    for key, value in node._items():
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(batch_size)
        elif isinstance(value, Tensor):
            entries[key] = value[index]
        else:
            entries[key] = _index_leaves(value, index, batch_size)
    return node._like(entries, batch_size, None, node._device)


def _passes_lock(index: Index) -> bool:
    """As upstream, a slice that skips rows does not: programs add entries to `storage[a:b]`."""
    return is_view(index) and not any(isinstance(part, slice) and part.start for part in index)
