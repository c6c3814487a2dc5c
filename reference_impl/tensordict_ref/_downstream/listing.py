"""Listing the leaves of lazy stacks member by member."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._core.keys import Key, Path, as_key
from .._core.leaves import default_is_leaf, is_branch, is_stack
from .._core.node import Node


def _NESTED_TENSORS_AS_LISTS(val: type) -> bool:
    """An `is_leaf` under which a lazy stack lists the tensors of each member."""
    return default_is_leaf(val)


def _stored_leaves(node: Node, prefix: Path = ()) -> Iterator[tuple[Key, Any]]:
    """Each tensor of the tree, under a key in which a stack's member goes by its number."""
    inner: Any = node._unwrapped()
    items = enumerate(inner.tensordicts) if is_stack(inner) else node._items()
    for name, value in items:
        path = (*prefix, str(name))
        if is_branch(value):
            yield from _stored_leaves(value, path)
        elif not isinstance(value, Node):
            yield as_key(path), value


_NESTED_TENSORS_AS_LISTS.walk = _stored_leaves  # type: ignore[attr-defined]
