"""The methods of any tensordict that concern its non-tensor entries."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._core import builtin, leaves
from .._core.builtin import T
from .._core.keys import Key, Path, as_key, as_path
from .._core.node import NO_DEFAULT, Node
from .._core.trees import missing


def set_non_tensor(self: T, key: Key, value: Any) -> T:
    """Store any object as it is, as one value for the whole batch."""
    if not isinstance(value, builtin.NonTensorStack):
        value = builtin.NonTensorData(value)
    return self.set(key, value)


def get_non_tensor(self: T, key: Key, default: Any = NO_DEFAULT) -> Any:
    """Return the value at a key, with non-tensor data unwrapped."""
    value = self._find(as_path(key))
    if value is None:
        if default is NO_DEFAULT:
            raise missing(self, key)
        return default
    return value._content() if leaves.is_non_tensor(value) else value


def is_non_tensor(self: T, key: Key) -> bool:
    """Tell whether the entry at a key is non-tensor data."""
    value: Any = self
    for part in as_path(key):
        value = value._peek(part) if isinstance(value, Node) else None
    if value is None:
        raise missing(self, key)
    return leaves.is_non_tensor(value)


def non_tensor_items(self: T, include_nested: bool = False) -> tuple[tuple[Key, Any], ...]:
    """Return the keys of the non-tensor entries, each with its value."""
    return tuple(_non_tensor_items(self, include_nested, ()))


def filter_non_tensor_data(self: T) -> T:
    """Return a tensordict without the non-tensor entries."""
    return self._by_part(_filtered)


def _non_tensor_items(node: Any, nested: bool, prefix: Path) -> Iterator[tuple[Key, Any]]:
    for key in node._keys():
        value = node._peek(key)
        if leaves.is_non_tensor(value):
            yield as_key((*prefix, key)), value
        elif nested and isinstance(value, Node):
            yield from _non_tensor_items(value, nested, (*prefix, key))


def _filtered(part: Node) -> Node:
    return part._holding(
        {
            key: value._by_part(_filtered) if isinstance(value, Node) else value
            for key, value in part._items()
            if not leaves.is_non_tensor(value)
        }
    )
