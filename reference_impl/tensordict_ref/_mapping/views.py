"""Listing keys, values and items."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._core.keys import Key, Path, as_key, try_path
from .._core.node import Node
from .entries import Entries


def _walk(node: Node, nested: bool, leaves: bool, prefix: Path = ()) -> Iterator[tuple[Any, Any]]:
    for key, value in node._items():
        if nested and isinstance(value, Node):
            yield from _walk(value, nested, leaves, (*prefix, key))
        if not (leaves and isinstance(value, Node)):
            yield as_key((*prefix, key)), value


class Views(Entries):
    def keys(self, include_nested: bool = False, leaves_only: bool = False) -> Any:
        """Return the keys."""
        if not (include_nested or leaves_only):
            return self._keys()
        return [key for key, _ in _walk(self, include_nested, leaves_only)]

    def items(self, include_nested: bool = False, leaves_only: bool = False) -> Any:
        """Return the keys with their values."""
        return _walk(self, include_nested, leaves_only)

    def values(self, include_nested: bool = False, leaves_only: bool = False) -> Any:
        """Return the values."""
        return [value for _, value in _walk(self, include_nested, leaves_only)]

    def __contains__(self, key: Key) -> bool:
        """Tell whether a key exists."""
        path = try_path(key)
        node = self._find(path[:-1])
        return bool(path) and isinstance(node, Node) and node._has(path[-1])


def is_tensor_collection(datatype: Any) -> bool:
    """Tell whether a value or a class is a tensordict or a tensorclass."""
    return issubclass(datatype if isinstance(datatype, type) else type(datatype), Node)
