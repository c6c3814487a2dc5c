"""Nested keys."""

from __future__ import annotations

from typing import Any, TypeAlias

Key: TypeAlias = "str | tuple[Key, ...]"
Path: TypeAlias = tuple[str, ...]


def try_path(key: Any) -> Path:
    """The strings of a key in order, or `()` if it is no key."""
    if isinstance(key, str):
        return (key,)
    if not isinstance(key, tuple):
        return ()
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
    path = try_path(key)
    if not path:
        raise KeyError(f"A key is a string or a non-empty tuple of keys, and {key!r} is neither.")
    return path


def as_key(path: Path) -> Key:
    """A path as users see it: a string if it has one part."""
    return path[0] if len(path) == 1 else path
