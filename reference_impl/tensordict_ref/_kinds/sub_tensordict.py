"""The container that `_get_sub_tensordict` gives."""

from __future__ import annotations

from typing import Any

from torch import Size, Tensor

from .._core.dims import spelled
from .._core.index import Index, selection
from .._core.leaves import is_branch
from .._core.node import BatchExempt, Node
from .window import Window


class SubTensorDict(Window):
    """Some rows of another tensordict, which gets every write. A new entry is zero elsewhere."""

    def __init__(self, source: Any, index: Index) -> None:
        super().__init__(source, index, *selection(index, source._batch_size, source._names))

    def _get(self, key: str) -> Any:
        value = self._source._get(key)
        if value is None or isinstance(value, BatchExempt):
            return value
        return SubTensorDict(value, self._at) if is_branch(value) else value[self._at]

    def _put(self, key: str, value: Any) -> None:
        if not self._source._has(key):
            self._source.set(key, self._blank(value))
        if is_branch(value):
            self._get(key).update(value)
        else:
            self._source.set_at_(key, value, self._at)

    def _blank(self, value: Tensor | Node) -> Any:
        """An entry for the source, in which `value` fits these rows."""
        source, ndim = self._source, len(self._batch_size)
        if isinstance(value, Tensor):
            return value.new_zeros(source._batch_size + value.shape[ndim:])
        size = Size(source._batch_size + value._batch_size[ndim:])
        names = source._names and source._names + spelled(None, len(size) - len(source._names))
        return value._like({}, size, names, value._device)

    def _drop(self, key: str) -> None:
        self._source.del_(key)
