"""Square brackets: a key reads or writes an entry, and anything else indexes the batch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np

from .tree import Size, Tree, path_of, write


class Indexing(Tree):
    def __getitem__(self, index: Any) -> Any:
        if path_of(index):
            if (value := self.get(index, None)) is None:
                raise KeyError(f"there is no entry {index!r}")
            return value
        rows, rest, size = self._locate(index)
        return self._map(lambda leaf: leaf[rows][rest], size)

    def __setitem__(self, index: Any, value: Any) -> None:
        if path_of(index):
            self.set(index, value)
            return
        rows, rest, size = self._locate(index)
        if not isinstance(value, Tree | Mapping):
            for _, leaf in self._leaves():
                write(leaf[rows], rest, value)
            return
        if isinstance(value, Mapping) or value.shape not in _ends_of(size):
            value = type(self)(value, size)
        # Copies, since a source may overlap a leaf that is written before it is read.
        sources = {path: source.copy() for path, source in value._leaves()}
        for path, source in sources.items():
            if self.get(path) is None:
                self.set(path, self.xp.zeros(self.shape + source.shape[value.ndim :], source.dtype))
            write(self.get(path)[rows], rest, source)

    def __iter__(self) -> Iterator[Self]:
        if not self.shape:
            raise TypeError("a tensordict without batch dimensions has no rows")
        return (self[row] for row in range(len(self)))

    def _locate(self, index: Any) -> tuple[Any, Any, Size]:
        """Two indices to apply to each leaf in turn, and the batch size that they select.

        The integers go first, as in torch. NumPy would treat them like the arrays beside them.
        """
        parts = [_part(part) for part in (index if isinstance(index, tuple) else (index,))]
        taken = sum(map(_dims_taken, parts))
        ellipses = [place for place, part in enumerate(parts) if part is ...]
        if len(ellipses) > 1:
            raise RuntimeError("an index can have only one ellipsis")
        if taken > self.ndim:
            error = IndexError if self.shape else RuntimeError
            raise error(f"too many indices for the batch size {self.shape}")
        for place in ellipses:  # It stands for batch dimensions, and never for a leaf's others.
            parts[place : place + 1] = [slice(None)] * (self.ndim - taken)
        by_dim = [part for part in parts for _ in range(_dims_taken(part))]
        # A final ellipsis makes NumPy give a view where it would give a scalar.
        rows = (*(part if isinstance(part, int) else slice(None) for part in by_dim), ...)
        rest = (*(part for part in parts if not isinstance(part, int)), ...)
        return rows, rest, np.broadcast_to(False, self.shape)[rows][rest].shape


def _part(part: Any) -> Any:
    if isinstance(part, slice) and part.step is not None and part.step < 1:
        raise ValueError("the step of a slice must be positive")
    if part is True:
        return None
    if part is None or part is ... or isinstance(part, slice):
        return part
    array = np.array(part, dtype=None if np.size(part) or hasattr(part, "dtype") else int)
    return int(array) if array.ndim == 0 and array.dtype.kind in "iu" else array


def _dims_taken(part: Any) -> int:
    if isinstance(part, np.ndarray) and part.dtype == bool:
        return part.ndim
    return int(part is not None and part is not ...)


def _ends_of(size: Size) -> list[Size]:
    return [size[start:] for start in range(len(size) + 1)]
