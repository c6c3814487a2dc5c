"""The methods of any tensordict that concern its non-tensor entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from torch import Tensor

from .._core import builtin
from .._core.builtin import T
from .._core.keys import Key, Path, as_key, as_path
from .._core.node import NO_DEFAULT, Node
from .._kinds.non_tensor import is_non_tensor_function
from .._kinds.non_tensor.views import link
from .shape import regrouping, repeating


def unsqueeze(self: T, dim: int) -> T:
    """Return a tensordict with one more batch dimension, of size 1."""
    result = regrouping.unsqueeze(self, dim)
    return _spread(result, [dim % len(result._batch_size)])


def expand(self: T, *shape: Any, size: Sequence[int] | None = None) -> T:
    """Return a view that repeats the batch along new dimensions and those of size 1."""
    result = repeating.expand(self, *shape, size=size)
    added = len(result._batch_size) - len(self._batch_size)
    return _spread(result, [0] * added) if added and 0 not in result._batch_size else result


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
            raise self._missing(key)
        return default
    return value._content() if is_non_tensor_function.is_non_tensor(value) else value


def is_non_tensor(self: T, key: Key) -> bool:
    """Tell whether the entry at a key is non-tensor data."""
    value: Any = self
    for part in as_path(key):
        value = value._peek(part) if isinstance(value, Node) else None
    if value is None:
        raise self._missing(key)
    return is_non_tensor_function.is_non_tensor(value)


def non_tensor_items(self: T, include_nested: bool = False) -> tuple[tuple[Key, Any], ...]:
    """Return the keys of the non-tensor entries, each with its entry."""
    return tuple(_non_tensor_items(self, include_nested, ()))


def filter_non_tensor_data(self: T) -> T:
    """Return a tensordict without the non-tensor entries."""
    return self._by_part(_filtered)


def _spread(node: Any, dims: list[int]) -> Any:
    """A fresh node whose `NonTensorData` have become stacks, with one level for each of `dims`."""
    if isinstance(node, builtin.NonTensorData):
        stack = node._rows(dims[0])
        for number, row in enumerate(stack.tensordicts):
            link(row, node, itemgetter((slice(None),) * dims[0] + (number,)))
        if dims[1:]:
            stack.tensordicts = [_spread(row, dims[1:]) for row in stack.tensordicts]
        return stack
    if node._stable_leaves:
        inner = node._unwrapped()
        for key, value in list(inner._items()):
            if not isinstance(value, Tensor):
                inner._put(key, _spread(value, dims))
    return node


def _non_tensor_items(node: Any, nested: bool, prefix: Path) -> Iterator[tuple[Key, Any]]:
    for key in node._keys():
        value = node._peek(key)
        if is_non_tensor_function.is_non_tensor(value):
            yield as_key((*prefix, key)), value
        elif nested and isinstance(value, Node):
            yield from _non_tensor_items(value, nested, (*prefix, key))


def _filtered(part: Node) -> Node:
    return part._holding(
        {
            key: value._by_part(_filtered) if isinstance(value, Node) else value
            for key, value in part._items()
            if not is_non_tensor_function.is_non_tensor(value)
        }
    )
