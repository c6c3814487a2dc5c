"""Moving entries to other keys."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from torch import Tensor

from ..._core.blocks import on_exit, write_back
from ..._core.builtin import T
from ..._core.edit import Edit, replace_contents
from ..._core.keys import Key, Path, as_key, as_path, not_a_key
from ..._core.leaves import IsLeaf, is_branch
from ..._core.node import Node
from ..._core.trees import descend, exists, holder_of, missing, shallow_copy
from ..._core.values import check_depth


def rename_key_(self: T, old_key: Key, new_key: Key, safe: bool = False) -> T:
    """Move an entry to another key, and return the tensordict."""
    for key in (old_key, new_key):
        if not isinstance(key, (str, tuple)):
            raise TypeError(not_a_key(key))
    old, new = as_path(old_key), as_path(new_key)
    self._check_unlocked()
    if not exists(self, old):
        raise missing(self, old_key)
    if old == new:
        return self
    if safe and new[: len(old)] != old and exists(self, new):
        raise KeyError(f"The key {new_key!r} exists already.")
    self._check_key(new[0])
    is_flat = len(old) == len(new) == 1 and self._stable_leaves
    if is_flat and self._fast_set(new[0], self._get(old[0]), False):
        self._drop(old[0])
        return self
    # The move happens in the lowest node above both keys, so a lazy stack's members make it.
    node: Any = self
    while len(old) > 1 and len(new) > 1 and old[0] == new[0]:
        node, old, new = node._child(old[0]), old[1:], new[1:]
    # All are read first, since a stack may hold one member twice.
    values = [(part, part._find(old)) for (part,) in node._parts()]
    with Edit() as edit:
        for part, value in values:
            if old[0] != new[0]:
                edit.remove(holder_of(part, old), old[-1])
                edit.set(part, new, value)
            else:
                edit.store(part, new[0], {new[1:]: value} if new[1:] else value)
    return self


def rename_keys(self: T, mapping: Mapping[Key, Key], *, strict: bool = True) -> T:
    """Return a tensordict in which several entries have moved to other keys at once."""
    pairs = [(as_path(old), as_path(new)) for old, new in mapping.items()]
    for old, _ in pairs:
        if strict and not exists(self, old):
            raise missing(self, as_key(old))
    moves = [(old, new) for old, new in pairs if exists(self, old)]
    _check_apart([old for old, _ in moves], "source")
    _check_apart([new for _, new in moves], "destination")
    for _, new in moves:
        self._check_key(new[0])
    result = shallow_copy(self._unwrapped())
    parts = [part for (part,) in result._parts()]
    values = [[part.pop(old) for old, _ in moves] for part in parts]
    # A branch that is about to receive an entry keeps its place, class and batch size.
    refilled = {new[:depth] for _, new in moves for depth in range(1, len(new))}
    for old, _ in moves:
        _drop_emptied(result, old[:-1], refilled)
    for part, taken in zip(parts, values):
        for (_, new), value in zip(moves, taken):
            if _is_taken(part, new):
                raise ValueError(f"An entry that stays is in the way of {as_key(new)!r}.")
            part.set(new, value)
    return self._wrap(result)


def flatten_keys(
    self: T, separator: str = ".", inplace: bool = False, is_leaf: IsLeaf | None = None
) -> T:
    """Return a tensordict that holds every leaf at the top level, under its joined path."""

    def on_part(part: Node) -> Node:
        entries: dict[str, Any] = {}
        _flatten(part, "", separator, is_leaf, entries)
        return part._holding(entries)

    if inplace:
        self._check_unlocked()
        replace_contents(self, self._unwrapped()._by_part(on_part), keep_nested=False)
        return on_exit(self, self, _unflatten_back, separator, is_leaf)
    return on_exit(self._by_part(on_part), self, _unflatten_back, separator, is_leaf)


def unflatten_keys(self: T, separator: str = ".", inplace: bool = False) -> T:
    """Return a tensordict in which each top-level key is split into a nested key."""

    def on_part(part: Node) -> Node:
        result = part._holding({})
        made: dict[Path, Node] = {(): result}
        items = list(part._items())
        for key, value in items:
            if separator not in key:
                result._put(key, shallow_copy(value) if is_branch(value) else value)
        for key, value in items:
            if separator in key:
                _put_below(made, tuple(key.split(separator)), value)
        return result

    if inplace:
        self._check_unlocked()
        replace_contents(self, self._unwrapped()._by_part(on_part), keep_nested=False)
        return on_exit(self, self, _flatten_back, separator)
    return on_exit(self._by_part(on_part), self, _flatten_back, separator)


def _check_apart(paths: list[Path], role: str) -> None:
    """Refuse two paths that are equal, or of which one lies inside the other."""
    ordered = sorted(paths)
    for outer, inner in pairwise(ordered):
        if inner[: len(outer)] == outer:
            raise ValueError(f"The {role}s {as_key(outer)!r} and {as_key(inner)!r} overlap.")


def _is_taken(node: Node, path: Path) -> bool:
    """Whether there is an entry at `path`, or a leaf on the way to it."""
    holder, depth = descend(node, path)
    return holder._has(path[depth])


def _put_below(made: dict[Path, Node], path: Path, value: Any) -> None:
    """Put an entry of a root at `path` below it. `made` holds the root and its new branches."""
    holder: Any = made.get(path[:-1])
    if holder is None:
        check_depth(path[0], len(path) - 1)
        holder = made[()]
        for depth, key in enumerate(path[:-1], 1):
            if not holder._has(key):
                made[path[:depth]] = holder._holding({})
                holder._put(key, made[path[:depth]])
            elif path[:depth] not in made:
                break
            holder = made[path[:depth]]
    if is_branch(value):
        value = shallow_copy(value)
    if path[:-1] in made and not holder._has(path[-1]):
        holder._put(path[-1], value)
    elif _is_taken(made[()], path):
        raise KeyError(f"Another entry is in the way of {path!r}.")
    else:
        # The path goes through a branch that came with the source, and has its own batch size.
        made[()].set(path, value)  # type: ignore[attr-defined]


def _drop_emptied(node: Any, path: Path, refilled: set[Path]) -> None:
    """Remove the branch at `path` and those above it, for as long as they have no entries."""
    while path and path not in refilled and (branch := node.get(path, None)) is not None:
        if any(True for (part,) in branch._parts() for _ in part._keys()):
            return
        node.del_(path)
        path = path[:-1]


def _flatten(
    node: Node, prefix: str, separator: str, is_leaf: IsLeaf | None, entries: dict[str, Any]
) -> None:
    for key, value in node._items():
        key = prefix + key
        if type(value) is not Tensor and _opens(value, is_leaf):
            _flatten(value, key + separator, separator, is_leaf, entries)
        elif key in entries:
            raise KeyError(f"Two keys become {key!r} when joined by {separator!r}.")
        else:
            entries[key] = value


def _opens(value: Any, is_leaf: IsLeaf | None) -> bool:
    if not isinstance(value, Node) or value._is_non_tensor:
        return False
    return is_leaf is None or not is_leaf(type(value))


def _leaves(
    node: Node, is_leaf: IsLeaf | None, prefix: Path, found: list[tuple[Path, Any]]
) -> list[tuple[Path, Any]]:
    for key, value in node._items():
        if _opens(value, is_leaf):
            _leaves(value, is_leaf, (*prefix, key), found)
        else:
            found.append(((*prefix, key), value))
    return found


def _unflatten_back(
    source: Any, flat: Any, failed: bool, separator: str, is_leaf: IsLeaf | None
) -> None:
    if source is flat:
        flat.unflatten_keys(separator, inplace=True)._pending = None
    elif not failed:
        for (part,), (piece,) in zip(source._parts(), flat._parts()):
            # A key of the source may itself hold the separator.
            paths = {separator.join(path): path for path, _ in _leaves(part, is_leaf, (), [])}
            items = piece._items()
            write_back(part, {paths.get(k) or tuple(k.split(separator)): v for k, v in items})


def _flatten_back(source: Any, nested: Any, failed: bool, separator: str) -> None:
    if source is nested:
        nested.flatten_keys(separator, inplace=True)._pending = None
    elif not failed:
        for (part,), (piece,) in zip(source._parts(), nested._parts()):
            # What was nested in the source stays nested.
            paths = {
                (*path[0].split(separator), *path[1:]): path
                for path, _ in _leaves(part, None, (), [])
            }
            leaves = _leaves(piece, None, (), [])
            write_back(part, {paths.get(p) or separator.join(p): v for p, v in leaves})
