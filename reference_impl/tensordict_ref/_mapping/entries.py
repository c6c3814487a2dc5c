"""Reading, writing and removing single entries."""

from __future__ import annotations

from typing import Any, Self

from torch import Tensor

import tensordict_ref as lib

from .._core.errors import KeyThroughLeafError, ValueRuntimeError
from .._core.keys import Key, Path, as_key, as_path
from .._core.node import Node
from .locking import Locking
from .values import admit


class Entries(Locking):
    def _find(self, path: Path) -> Any:
        """The stored value at `path`, or None."""
        value: Any = self
        for depth, key in enumerate(path):
            if not isinstance(value, Node):
                raise KeyThroughLeafError(f"{as_key(path[:depth])!r} is a leaf and has no {key!r}.")
            value = value._get(key)
            if value is None:
                return None
        return value

    def _missing(self, key: Key) -> KeyError:
        return KeyError(f"{type(self).__name__} has no key {key!r}. It has {sorted(self._keys())}.")

    def _read(self, path: Path) -> Any:
        """`td[key]`: the value, with non-tensor data unwrapped."""
        value = self._find(path)
        if value is None:
            raise self._missing(as_key(path))
        return value._content() if isinstance(value, Node) and value._is_non_tensor else value

    def get(self, key: Key, default: Any = None) -> Any:
        """Return the value at a key, or a default."""
        value = self._get(key) if isinstance(key, str) else self._find(as_path(key))
        return default if value is None else value

    def set(
        self, key: Key, item: Any, inplace: bool = False, *, non_blocking: bool = False
    ) -> Self:
        """Store a value under a key."""
        path = as_path(key)
        node: Any = self
        while len(path) > 1 and isinstance(child := node._get(path[0]), Node):
            node, path = child, path[1:]
        if len(path) > 1:
            item = {path[1:]: item}
        value = admit(node, key, item, non_blocking)
        if inplace and isinstance(value, Tensor) and node._has(path[0]):
            try:
                node._write(path[0], ..., value)
            except RuntimeError as error:
                raise ValueRuntimeError(f"Cannot write into {key!r}: {error}") from error
        else:
            node._check_unlocked()
            node._put(path[0], value)
        return self

    def set_(self, key: Key, item: Any, *, non_blocking: bool = False) -> Self:
        """Copy a value into an existing entry."""
        if self._find(as_path(key)) is None:
            raise self._missing(key)
        return self.set(key, item, inplace=True, non_blocking=non_blocking)

    def del_(self, key: Key) -> Self:
        """Remove an entry."""
        path = as_path(key)
        node = self._find(path[:-1])
        if not isinstance(node, Entries) or not node._has(path[-1]):
            raise self._missing(key)
        node._check_unlocked()
        node._drop(path[-1])
        return self

    def __delitem__(self, key: Key) -> None:
        """Remove an entry."""
        self.del_(key)

    def update(self, input_dict_or_td: Any, clone: bool = False, inplace: bool = False) -> Self:
        """Store each entry of a mapping."""
        for key, value in input_dict_or_td.items():
            target = self.get(key)
            if isinstance(target, lib.TensorDictBase) and isinstance(value, (dict, Node)):
                target.update(value, clone, inplace)
            else:
                self.set(key, value.clone() if clone else value, inplace)
        return self
