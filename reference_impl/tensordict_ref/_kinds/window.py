"""The base of containers that show part of another tensordict's batch, and hold no data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from torch import Size

from .._base import TensorDictBase
from .._core.dims import Names
from .._core.index import Index
from .._core.node import BatchExempt


class Window(TensorDictBase):
    """The part `index` of `source`. Each read asks the source, and each write goes to it."""

    _is_view = True

    def __init__(self, source: Any, index: Index, batch_size: Size, names: Names) -> None:
        self._source, self._at = source, index
        self._batch_size, self._names, self._device = batch_size, names, source._device

    def _keys(self) -> Iterable[str]:
        return self._source._keys()

    def _has(self, key: str) -> bool:
        return self._source._has(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        if isinstance(self._peek(key), BatchExempt):
            self._source._write(key, index, value)
            return
        if index is not ...:
            whole = self._get(key)
            whole[index] = value
            value = whole
        self._source._write(key, self._at, value)
