"""The entries of another tensordict as they are at each moment, under a lock of their own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..._base import TensorDictBase
from ..._core.node import Node


def _forwarded(name: str) -> Any:
    return property(
        lambda self: getattr(self._shown, name),
        lambda self, value: setattr(self._shown, name, value),
    )


class ParamsView(TensorDictBase):
    """How `from_module(as_module=True)` nests a `TensorDictParams` that the module holds."""

    _batch_size = _forwarded("_batch_size")
    _names = _forwarded("_names")
    _device = _forwarded("_device")

    _stable_leaves = True

    def __init__(self, shown: Any) -> None:
        self._shown = shown
        self._views: dict[str, ParamsView] = {}

    def _keys(self) -> Iterable[str]:
        return self._shown._keys()

    def _get(self, key: str) -> Any:
        value = self._shown._get(key)
        if not isinstance(value, Node) or value._is_non_tensor:
            return value
        if key not in self._views or self._views[key]._shown is not value:
            self._views[key] = ParamsView(value)
        return self._views[key]

    def _put(self, key: str, value: Any) -> None:
        self._shown._put(key, value._shown if isinstance(value, ParamsView) else value)

    def _drop(self, key: str) -> None:
        self._shown._drop(key)
