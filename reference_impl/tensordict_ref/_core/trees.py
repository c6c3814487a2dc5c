"""Questions about a tree of nodes that several methods share. None of them changes it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from torch import Tensor

from . import options
from .keys import Key, KeyTree, Path, as_key
from .leaves import is_branch
from .node import NO_DEFAULT, UNSET, Node
from .node import holder_of as holder_of


def missing(node: Node, key: Key) -> KeyError:
    keys = sorted(node._keys())
    return KeyError(f'key "{key}" not found in {type(node).__name__} with keys {keys}')


def default_for(node: Node, key: Key, default: Any) -> Any:
    """What reading the missing `key` gives."""
    if default is NO_DEFAULT or (default is UNSET and not options.get_defaults_to_none):
        raise missing(node, key)
    return None if default is UNSET else default


def read_entry(node: Node, path: Path) -> Any:
    """`td[key]`: the value, with non-tensor data unwrapped."""
    return shown(node, path, node._get(path[0]) if len(path) == 1 else node._find(path))


def shown(node: Node, path: Path, value: Any) -> Any:
    """What `td[key]` gives, once it has found `value`."""
    if value is None:
        raise missing(node, as_key(path))
    if isinstance(value, Node) and value._is_non_tensor:
        return value._content()  # type: ignore[attr-defined]
    return value


def descend(node: Any, path: Path) -> tuple[Any, int]:
    """The last branch on the way to `path`, and how many keys lead to it."""
    last = len(path) - 1
    for depth in range(last):
        child = node._child(path[depth])
        if child is None or child._is_non_tensor:
            return node, depth
        node = child
    return node, last


def exists(node: Node, path: Path) -> bool:
    holder = holder_of(node, path)
    return holder is not None and holder._has(path[-1])


def holds_data(node: Node) -> bool:
    """Whether any part holds a tensor or non-tensor data, at any depth."""
    if node._is_non_tensor:
        return True
    if node._has_members():
        return any(holds_data(part) for (part,) in node._parts())
    for _, value in node._peek_classes():
        if not isinstance(value, Node) or holds_data(value):
            return True
    return False


def shallow_copy(node: Node, leaves: bool = True) -> Any:
    """A new, unlocked tree of branches that holds the same leaves, or none."""

    def on_part(part: Node) -> Node:
        entries = {}
        for key, value in part._items():
            if isinstance(value, Node) and not value._is_non_tensor:
                entries[key] = shallow_copy(value, leaves)
            elif leaves:
                entries[key] = value
        return part._holding(entries)

    return node._by_part(on_part)


def selected(node: Node, chosen: KeyTree, strict: bool) -> Any:
    """A new tree with the chosen entries. With `strict`, a missing one raises."""

    def on_part(part: Node) -> Node:
        entries = {}
        for key, below in chosen.items():
            value = part._get(key)
            if below is not None and value is not None:
                value = selected(value, below, strict) if is_branch(value) else None
            if value is not None:
                entries[key] = value
            elif strict:
                raise missing(part, key if below is None else (key, next(iter(below))))
        return part._holding(entries)

    return node._by_part(on_part)


def nodes_of(td: Node) -> list[Node]:
    """`td` and every node below it."""
    nodes = [td]
    for node in nodes:
        nodes += node._children()
    return nodes


def with_leaves(td: Any, leaves: Iterable[Tensor]) -> Any:
    """A new tree like `td`, with these tensors in the order of `td._tensors()`."""
    return _with_leaves(td, iter(leaves))


def _with_leaves(node: Any, remaining: Iterator[Tensor]) -> Any:
    if not node._has_members():
        entries = {}
        for key, value in node._items():
            is_leaf = type(value) is Tensor or not isinstance(value, Node)
            entries[key] = next(remaining) if is_leaf else _with_leaves(value, remaining)
        return node._holding(entries)
    if is_memberless(node):
        return node._map(lambda leaf: leaf)
    return node._by_part(lambda part: _with_leaves(part, remaining))


def is_memberless(node: Node) -> bool:
    """Such a stack maps a pattern of its members, whose tensors `_tensors` does not list."""
    return not any(True for _ in node._parts())


def locked_like(td: Any, result: Any) -> Any:
    return result.lock_() if td._locked else result
