"""Locks. A locked node remembers the locked nodes that hold it, and stays locked with them."""

from __future__ import annotations

import weakref
from typing import Any, TypeVar

from .node import Node

N = TypeVar("N", bound=Node)


def lock(node: Any) -> None:
    node = node._unwrapped()
    node._locked = True
    for child in node._children():
        _hold(node, child)


def lock_below(node: Node, child: Node) -> None:
    """Extend the lock of `node`, if it has one, to a new child."""
    if node._locked:
        _hold(node._unwrapped(), child)


def _hold(node: Node, child: Any) -> None:
    # Results share non-tensor data as they share tensors, and that must not tie their locks.
    if not child._is_non_tensor:
        child = child._unwrapped()
        others = [ref for ref in child._holders if ref() is not None and ref() is not node]
        child._holders = (*others, weakref.ref(node))
    lock(child)


def lock_backed(node: Node, backing: str) -> None:
    """Lock a tree because its leaves have moved to that backing."""
    lock(node)
    for member in _tree(node._unwrapped(), {}).values():
        member._backing = backing


def is_backed_by(node: Node, backing: str) -> bool:
    parts: list[Any] = [part._unwrapped() for (part,) in node._parts()]
    return bool(parts) and all(part._backing == backing for part in parts)


def as_view_of(source: Node, result: N) -> N:
    """`result`, whose leaves are views. It is shared or memory-mapped if `source` is."""
    backing = source._locked and source._unwrapped()._backing
    if backing and not (result._locked and is_backed_by(result, backing)):
        lock_backed(result, backing)
    return result


def unlock(node: Any) -> None:
    tree = _tree(node._unwrapped(), {})
    for member in tree.values():
        for ref in member._holders:
            holder = ref()
            if holder is not None and holder._locked and id(holder) not in tree:
                raise RuntimeError(
                    "Cannot unlock a tensordict that is part of a locked graph: another locked "
                    "tensordict holds it, or one nested in it. Unlock that one first."
                )
    for member in tree.values():
        member._locked = False
        member._holders = ()
        member._backing = None
        if member._block is not None:
            member._block = None


def _tree(node: Any, found: dict[int, Any]) -> dict[int, Any]:
    if id(node) not in found:
        found[id(node)] = node
        for child in node._children():
            _tree(child._unwrapped(), found)
    return found
