"""Listing the leaves of lazy stacks member by member."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .._base import TensorCollection
from .._core import builtin
from .._core.keys import Key, Path, as_key
from .._core.leaves import IsLeaf, default_is_leaf, is_branch, is_stack
from .._core.node import Node
from .._ops.mapping import views
from .attach import member_of


def _NESTED_TENSORS_AS_LISTS(val: type) -> bool:
    """An `is_leaf` under which a lazy stack lists the tensors of each member."""
    return default_is_leaf(val)


@member_of(TensorCollection)
def _listed_items(
    self: builtin.TensorCollection, nested: bool, is_leaf: IsLeaf | None
) -> Iterable[Any]:
    if nested and is_leaf is _NESTED_TENSORS_AS_LISTS:
        return list(_stored_leaves(self))
    return views._listed_items(self, nested, is_leaf)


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
