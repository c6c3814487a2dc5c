"""Reading along the batch dimensions."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from types import EllipsisType
from typing import Any, SupportsIndex, TypeAlias, overload

import numpy as np
from torch import Size, Tensor

from ..._core.builtin import T
from ..._core.dims import as_names
from ..._core.errors import IndexRuntimeError
from ..._core.index import Index, is_view, out_of_bounds, plain_index, selection, selects_all
from ..._core.keys import Key, as_path, try_path
from ..._core.locks import as_view_of
from ..._core.node import UNSET, BatchExempt, Node
from ..._core.trees import default_for, holder_of, shown

BatchIndex: TypeAlias = (
    SupportsIndex | slice | EllipsisType | Tensor | np.ndarray | list[Any] | range | None
)


@overload
def __getitem__(self: T, index: Key) -> Any: ...
@overload
def __getitem__(self: T, index: BatchIndex | tuple[BatchIndex, ...]) -> T: ...
def __getitem__(self: T, index: Any) -> Any:
    """Read an entry by its key, or index the batch dimensions."""
    if isinstance(index, str):
        value = self._get(index)
        return value if type(value) is Tensor else shown(self, (index,), value)
    if isinstance(index, tuple):
        if type(value := self._fast_get(index)) is Tensor:
            return value
        if path := try_path(index):
            return shown(self, path, self._find(path))
    shape, names = self._batch_size, self._names
    if type(index) is int and shape:
        if not -shape[0] <= index < shape[0] and shape[0] >= 0:
            raise out_of_bounds(index, 0, shape[0])
        return as_view_of(self, self._index((index,), shape[1:], names and as_names(names[1:])))
    index, taken = plain_index(index, shape)
    if taken > len(shape):
        return _past_batch(self, index, taken)
    if selects_all(index):
        return self
    result = self._index(index, *selection(index, shape, names))
    return as_view_of(self, result) if self._locked and _passes_lock(index) else result


def __getitems__(self: T, index: BatchIndex) -> T:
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
    return default_for(self, key, default) if value is None else value[index]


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
