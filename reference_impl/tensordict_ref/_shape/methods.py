"""This topic's methods, as one base class."""

from __future__ import annotations

from collections.abc import Callable
from typing import Self

from torch import Size, Tensor

from .._core.dims import Names, resolve_dim
from .._core.node import BatchExempt
from .._indexing.methods import IndexingMethods


class ShapeMethods(IndexingMethods):
    def _reshape(
        self, function: Callable[[Tensor], Tensor], batch_size: Size, names: Names
    ) -> Self:
        """Hook: change the batch shape. `function` only moves, drops or repeats batch positions."""
        entries = {}
        for key, value in self._items():
            if isinstance(value, BatchExempt):
                entries[key] = value._rebatched(batch_size)
            elif isinstance(value, Tensor):
                entries[key] = function(value)
            else:
                layout = self._layout_below(value, batch_size, names)
                entries[key] = value._reshape(function, *layout)
        return self._like(entries, batch_size, names, self._device)

    def unbind(self, dim: int) -> tuple[Self, ...]:
        """Return the slices along a batch dimension."""
        dim = resolve_dim(dim, len(self._batch_size))
        return tuple(self[(slice(None),) * dim + (i,)] for i in range(self._batch_size[dim]))
