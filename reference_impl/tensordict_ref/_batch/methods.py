"""This topic's methods, as one base class."""

from __future__ import annotations

from typing import Self

import torch

from .._core.dims import spelled
from .._mapping.methods import MappingMethods


class BatchMethods(MappingMethods):
    @property
    def batch_size(self) -> torch.Size:
        """The leading dimensions that all entries share."""
        return self._batch_size

    shape = batch_size

    @property
    def ndim(self) -> int:
        """The number of batch dimensions."""
        return len(self._batch_size)

    batch_dims = ndim

    @property
    def names(self) -> list[str | None]:
        """The names of the batch dimensions."""
        return list(spelled(self._names, len(self._batch_size)))

    @property
    def device(self) -> torch.device | None:
        """The device of all leaves, or None."""
        return self._device

    def __len__(self) -> int:
        """Return the size of the first batch dimension."""
        return self._batch_size[0] if self._batch_size else 0

    def clone(self, recurse: bool = True) -> Self:
        """Return a copy."""
        return self._map(torch.Tensor.clone if recurse else lambda leaf: leaf)

    def empty(self) -> Self:
        """Return a tensordict with no entries."""
        return self._by_part(lambda part: part._holding({}))
