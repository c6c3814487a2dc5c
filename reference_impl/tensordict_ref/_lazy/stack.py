"""The lazy stack."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import torch
from torch import Size, Tensor

import tensordict_ref as lib

from .._core.collection import TensorDictBase
from .._core.dims import Names, as_names, resolve_dim, spelled
from .._core.node import Node


class LazyStackedTensorDict(TensorDictBase):
    """Tensordicts that act as one with a further batch dimension, and stay where they are."""

    _stable_leaves = False

    def __init__(
        self, *tensordicts: Any, stack_dim: int = 0, stack_dim_name: str | None = None
    ) -> None:
        self.tensordicts = list(tensordicts)
        self.stack_dim = resolve_dim(stack_dim, len(tensordicts[0]._batch_size) + 1)
        self._stack_dim_name = stack_dim_name

    def _restacked(self, members: Iterable[Any]) -> Self:
        members = list(members)
        cls: Any = lib.NonTensorStack if members[0]._is_non_tensor else LazyStackedTensorDict
        return cls(*members, stack_dim=self.stack_dim, stack_dim_name=self._stack_dim_name)

    @property
    def _batch_size(self) -> Size:  # type: ignore[override]
        inner, dim = self.tensordicts[0]._batch_size, self.stack_dim
        return Size((*inner[:dim], len(self.tensordicts), *inner[dim:]))

    @property
    def _names(self) -> Names:  # type: ignore[override]
        first, dim = self.tensordicts[0], self.stack_dim
        inner = spelled(first._names, len(first._batch_size))
        return as_names((*inner[:dim], self._stack_dim_name, *inner[dim:]))

    @property
    def _device(self) -> torch.device | None:  # type: ignore[override]
        return self.tensordicts[0]._device

    def _keys(self) -> Iterable[str]:
        return [key for key in self.tensordicts[0]._keys() if self._has(key)]

    def _has(self, key: str) -> bool:
        return all(member._has(key) for member in self.tensordicts)

    def _get(self, key: str) -> Any:
        values = [member._get(key) for member in self.tensordicts]
        if any(value is None for value in values):
            return None
        if isinstance(values[0], Tensor):
            return torch.stack(values, self.stack_dim)
        return self._restacked(values)

    def _put(self, key: str, value: Any) -> None:
        for member, piece in zip(self.tensordicts, value.unbind(self.stack_dim)):
            member._put(key, piece)

    def _drop(self, key: str) -> None:
        for member in self.tensordicts:
            member._drop(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        stacked = self._get(key)
        stacked[index] = value
        for member, piece in zip(self.tensordicts, stacked.unbind(self.stack_dim)):
            member._write(key, ..., piece)

    def _children(self) -> Iterable[Node]:
        return self.tensordicts

    def _members_with(self, others: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        return zip(self.tensordicts, *(other.unbind(self.stack_dim) for other in others))

    def _parts(self, *others: Any) -> Iterator[tuple[Any, ...]]:
        for member, *pieces in self._members_with(others):
            yield from member._parts(*pieces)

    def _by_part(self, function: Callable[..., Any], *others: Any) -> Any:
        rows = self._members_with(others)
        return self._restacked(member._by_part(function, *pieces) for member, *pieces in rows)

    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Any:
        if self.stack_dim == 0 and len(index) == 1 and isinstance(index[0], int):
            return self.tensordicts[index[0]]
        return super()._index(index, batch_size, names)
