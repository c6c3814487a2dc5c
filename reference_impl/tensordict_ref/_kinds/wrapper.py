"""The base of containers that keep their entries in another tensordict."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import torch
from torch import Size

from .._base import TensorCollection
from .._core.dims import Names
from .._core.index import Index
from .._core.node import Node


def _forwarded(name: str) -> Any:
    return property(
        lambda self: getattr(self._tensordict, name),
        lambda self, value: setattr(self._tensordict, name, value),
    )


class Wrapper(TensorCollection):
    """Passes each primitive and hook to `_tensordict`, and each new tensordict through `_wrap`."""

    _tensordict: Any

    _batch_size = _forwarded("_batch_size")
    _names = _forwarded("_names")
    _device = _forwarded("_device")
    _locked = _forwarded("_locked")
    _stable_leaves = _forwarded("_stable_leaves")

    def _wrap(self, result: Any) -> Any:
        """What a caller gets in place of `result`, a new tensordict made from the inner one."""
        raise NotImplementedError

    def _unwrapped(self) -> Node:
        return self._tensordict._unwrapped()

    def _keys(self) -> Iterable[str]:
        return self._tensordict._keys()

    def _has(self, key: str) -> bool:
        return self._tensordict._has(key)

    def _items(self) -> Iterable[tuple[str, Any]]:
        return self._tensordict._items()

    def _children(self) -> Iterable[Node]:
        return self._tensordict._children()

    def _get(self, key: str) -> Any:
        return self._tensordict._get(key)

    def _peek(self, key: str) -> Any:
        return self._tensordict._peek(key)

    def _peek_shape(self, key: str) -> Any:
        inner = self._tensordict
        return inner._peek_shape(key) if inner._external else self._get(key)

    def _peek_classes(self) -> Iterable[tuple[str, Any]]:
        return self._tensordict._peek_classes()

    def _child(self, key: str) -> Any:
        return self._tensordict._child(key)

    def _has_members(self) -> bool:
        return self._tensordict._has_members()

    def _put(self, key: str, value: Any) -> None:
        self._tensordict._put(key, value)

    def _drop(self, key: str) -> None:
        self._tensordict._drop(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        self._tensordict._write(key, index, value)

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Any:
        return self._wrap(self._tensordict._like(entries, batch_size, names, device))

    def _parts(self, *others: Any) -> Iterator[tuple[Any, ...]]:
        for part, *pieces in self._tensordict._parts(*others):
            # Writes to a part must pass through the wrapper, which may check or convert them.
            yield (self if part is self._tensordict else part, *pieces)

    def _parts_at(self, index: tuple[Any, ...], *others: Any) -> Iterator[tuple[Any, ...]]:
        for part, *rest in self._tensordict._parts_at(index, *others):
            yield (self if part is self._tensordict else part, *rest)

    def _check_unlocked(self) -> None:
        super()._check_unlocked()
        # A stack also refuses changes while one of its members is locked.
        if not self._tensordict._locked:
            self._tensordict._check_unlocked()

    def _by_part(self, function: Callable[..., Any], *others: Any) -> Any:
        result = self._tensordict._by_part(function, *others)
        return self._wrap(result) if isinstance(result, Node) else result

    def _index(self, index: Index, batch_size: Size, names: Names) -> Any:
        return self._wrap(self._tensordict._index(index, batch_size, names))

    def _reshape(self, function: Callable[..., Any], batch_size: Size, names: Names) -> Any:
        return self._wrap(self._tensordict._reshape(function, batch_size, names))
