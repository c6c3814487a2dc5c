"""Nested keys."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from .errors import KeyRuntimeError

Key: TypeAlias = str | tuple["Key", ...]
Path: TypeAlias = tuple[str, ...]
# Each key leads to the keys chosen below it, or to None if the whole entry is chosen.
KeyTree: TypeAlias = "dict[str, KeyTree | None]"


def try_path(key: Any) -> Path:
    """The strings of a key in order, or `()` if it is no key."""
    if not isinstance(key, tuple):
        return (key,) if isinstance(key, str) else ()
    for part in key:
        if not isinstance(part, str):
            break
    else:
        return key
    path: Path = ()
    for part in key:
        inner = try_path(part)
        if not inner:
            return ()
        path += inner
    return path


def as_path(key: Any) -> Path:
    """The strings of a key in order."""
    path = (key,) if type(key) is str else try_path(key)
    if not path:
        raise KeyError(not_a_key(key))
    return path


def as_key(path: Path) -> Key:
    """A path as users see it: a string if it has one part."""
    return path[0] if len(path) == 1 else path


def as_key_tree(keys: Iterable[Any], deepest: bool = False) -> KeyTree:
    """`keys` as a tree. A key outranks those below it, or with `deepest` gives way to them."""
    tree: KeyTree = {}
    for key in keys:
        if isinstance(key, str):
            if not deepest or key not in tree:
                tree[key] = None
            continue
        path = try_path(key)
        if not path:
            raise KeyRuntimeError(not_a_key(key))
        level: Any = tree
        for part in path[:-1]:
            if part not in level or (deepest and level[part] is None):
                level[part] = {}
            level = level[part]
            if level is None:
                break
        else:
            if not deepest or path[-1] not in level:
                level[path[-1]] = None
    return tree


def not_a_key(key: Any) -> str:
    return f"A key is a string or a non-empty tuple of keys, and {key!r} is neither."


def through_leaf(path: Path, depth: int) -> str:
    return f"{as_key(path[: depth + 1])!r} is a leaf, so it has no entry {path[depth + 1]!r}."
