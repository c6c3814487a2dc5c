"""Mapping a function that must see each leaf whole, even that of a lazy stack."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from torch import Size, Tensor

from . import builtin
from .dims import Names
from .member_objects import same_value
from .node import BatchExempt, Node

# The batch size and names of a result, given its source.
Layout: TypeAlias = Callable[[Node], tuple[Size, Names]]
Rename: TypeAlias = Callable[[str], str | tuple[Any, ...]] | None


def same_batch(node: Node) -> tuple[Size, Names]:
    return node._batch_size, node._names


def no_batch(node: Node) -> tuple[Size, Names]:
    return Size(), None


def across_batch(
    node: Any,
    function: Callable[..., Tensor],
    layout: Layout = same_batch,
    rename: Rename = None,
    pass_batch_dims: bool = False,
) -> Any:
    """A new tree with `function(leaf)`. Unlike `_map`, it shows each leaf whole, never in parts."""
    size, names = layout(node)
    extra = (len(node._batch_size),) if pass_batch_dims else ()
    entries = {}
    for key, value in node._items():
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(size)
        elif isinstance(value, Tensor):
            entries[key] = function(value, *extra)
        elif not value._is_non_tensor:
            entries[key] = across_batch(value, function, layout, rename, pass_batch_dims)
        elif (objects := _objects_in(value, *layout(value))) is not None:
            entries[key] = objects
    if rename is None:
        return node._like(entries, size, names, node._device)
    renamed = {rename(key): value for key, value in entries.items()}
    if len(renamed) < len(entries):
        raise KeyError(f"key_transform gives one name to several of the keys {list(entries)}.")
    return builtin.TensorDict(renamed, size, node._device, names)


def _objects_in(value: Any, size: Size, names: Names) -> Any:
    """Non-tensor data in a new layout, or None if that would merge different objects."""
    if size == value._batch_size:
        return value._map(lambda leaf: leaf)
    part = uniform_part(value)
    return None if part is None else part._like({}, size, names, value._device)


def uniform_part(value: Any) -> Any:
    """A `NonTensorData` with the object that every position of `value` holds, or None."""
    parts = [part for (part,) in value._parts()]
    if parts and all(same_value(parts[0]._content(), part._content()) for part in parts):
        return parts[0]
    return None
