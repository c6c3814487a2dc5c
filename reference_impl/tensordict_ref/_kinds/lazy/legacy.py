"""The live views that five shape operations give in the deprecated legacy mode."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
from torch import Size, Tensor

from ..._base import TensorDictBase
from ..._core.dims import Names
from ..._core.node import BatchExempt, Node


class LegacyView(TensorDictBase):
    """The entries of another tensordict, regrouped and permuted whenever one is read or written."""

    _is_view = True

    def __init__(self, source: Any, grouped: Size, order: list[int], names: Names) -> None:
        """A leaf of `source` is reshaped to start with `grouped`, and then permuted by `order`."""
        self._source, self._grouped, self._order = source, grouped, order
        self._batch_size = Size(grouped[dim] for dim in order)
        self._names = names
        self._device = source._device

    @classmethod
    def _of(cls, source: Node, positions: Any) -> LegacyView:
        """The view that arranges `source` as the entry `at` of `positions` has been arranged."""
        moved = positions._get("at")
        by_stride = sorted(range(moved.ndim), key=lambda dim: -moved.stride(dim))
        order = [by_stride.index(dim) for dim in range(moved.ndim)]
        return cls(source, moved.permute(by_stride).shape, order, positions._names)

    def _keys(self) -> Iterable[str]:
        return self._source._keys()

    def _children(self) -> Iterable[Node]:
        return [self._source]

    def _get(self, key: str) -> Any:
        value = self._source._get(key)
        if not isinstance(value, Node) or value._is_non_tensor:
            return value if value is None else _moved(value, self._source, self._forward, self)
        _, names = self._source._layout_below(value, self._batch_size, self._names)
        extra = value._batch_size[len(self._source._batch_size) :]
        return LegacyView(value, self._grouped + extra, self._padded(len(extra)), names)

    def _put(self, key: str, value: Any) -> None:
        self._source._put(key, _moved(value, self, self._backward, self._source))

    def _drop(self, key: str) -> None:
        self._source._drop(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        leaf = self._get(key)
        leaf[index] = value
        self._source._write(key, ..., _moved(leaf, self, self._backward, self._source))

    def _padded(self, extra: int) -> list[int]:
        return [*self._order, *range(len(self._order), len(self._order) + extra)]

    def _forward(self, leaf: Tensor) -> Tensor:
        features = leaf.shape[len(self._source._batch_size) :]
        return leaf.reshape(self._grouped + features).permute(self._padded(len(features)))

    def _backward(self, leaf: Tensor) -> Tensor:
        features = leaf.shape[len(self._order) :]
        inverse = torch.tensor(self._padded(len(features))).argsort().tolist()
        return leaf.permute(inverse).reshape(self._source._batch_size + features)


def _moved(value: Any, origin: Node, function: Any, target: Node) -> Any:
    """An entry of `origin` as an entry of `target`."""
    if isinstance(value, BatchExempt):
        return value._rebatched(target._batch_size)
    if isinstance(value, Tensor):
        return function(value)
    return value._reshape(function, *origin._layout_below(value, target._batch_size, target._names))
