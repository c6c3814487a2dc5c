"""This topic's methods, as one base class."""

from __future__ import annotations

from typing import Any, Self

import torch
from torch import Size, Tensor

from .._batch.methods import BatchMethods
from .._core.dims import Names
from .._core.keys import try_path
from .._core.node import BatchExempt


class IndexingMethods(BatchMethods):
    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Self:
        """Hook: `leaf[index]` for each leaf. `index` is valid and has no ellipsis."""
        entries = {}
        for key, value in self._items():
            if isinstance(value, BatchExempt):
                entries[key] = value._rebatched(batch_size)
            elif isinstance(value, Tensor):
                entries[key] = value[index]
            else:
                entries[key] = value._index(index, *self._layout_below(value, batch_size, names))
        return self._like(entries, batch_size, names, self._device)

    def __getitem__(self, index: Any) -> Any:
        """Read an entry by its key, or index the batch dimensions."""
        if path := try_path(index):
            return self._read(path)
        index = index if isinstance(index, tuple) else (index,)
        batch_size = torch.empty(()).expand(self._batch_size)[index].shape
        names = self._names[1:] if self._names and isinstance(index[0], int) else None
        return self._index(index, batch_size, names)

    def __setitem__(self, index: Any, value: Any) -> None:
        """Store an entry under its key, or write along the batch dimensions."""
        if try_path(index):
            self.set(index, value)
            return
        for key, item in value.items():
            if isinstance(item, Tensor):
                self._write(key, index, item)
            else:
                self._get(key)[index] = item
