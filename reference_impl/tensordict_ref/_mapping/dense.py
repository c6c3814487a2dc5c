"""The dense container."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import torch
from torch import Size

from .._core.collection import TensorDictBase
from .._core.dims import Names, as_names, as_size
from .._core.node import Node
from .values import admit


class TensorDict(TensorDictBase):
    """A dictionary of tensors whose shapes start with one batch size."""

    _data: dict[str, Any]

    def __init__(
        self,
        source: Mapping[Any, Any] | Node | None = None,
        batch_size: Sequence[int] | int | None = None,
        device: torch.device | str | int | None = None,
        names: Sequence[str | None] | None = None,
        non_blocking: bool | None = None,
        lock: bool = False,
        **kwargs: Any,
    ) -> None:
        if isinstance(source, Node):
            batch_size = source._batch_size if batch_size is None else batch_size
            source = dict(source._items())
        self._data = {}
        self._batch_size = as_size(batch_size)
        self._names = as_names(names)
        self._device = None if device is None else torch.device(device)
        for key, value in (kwargs if source is None else source).items():
            if isinstance(key, str):
                self._data[key] = admit(self, key, value)
            else:
                self.set(key, value)
        if lock:
            self.lock_()

    @classmethod
    def _new(
        cls, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        """The unchecked constructor. The result owns `entries`."""
        self = cls.__new__(cls)
        self._data = entries
        self._batch_size = batch_size
        self._names = names
        self._device = device
        return self

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        return self._new(entries, batch_size, names, device)

    def _keys(self) -> Iterable[str]:
        return self._data.keys()

    def _items(self) -> Iterable[tuple[str, Any]]:
        return self._data.items()

    def _has(self, key: str) -> bool:
        return key in self._data

    def _get(self, key: str) -> Any:
        return self._data.get(key)

    def _put(self, key: str, value: Any) -> None:
        self._data[key] = value

    def _drop(self, key: str) -> None:
        del self._data[key]
