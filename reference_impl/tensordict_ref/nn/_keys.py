"""The key lists of modules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._core.keys import Key, as_key, try_path

# The out key of an output that is not written.
DISCARD = "_"


def key_list(keys: Any, argument: str) -> list[Key]:
    """One key or several, as a list of flattened keys. A tuple is one nested key."""
    if isinstance(keys, (str, tuple)):
        keys = [keys]
    ordered = isinstance(keys, Iterable) and not isinstance(keys, (set, frozenset))
    paths = [try_path(key) for key in keys] if ordered else [()]
    if not all(paths):
        raise ValueError(f"{argument} must be a key or a list of keys, and {keys!r} is neither.")
    return [as_key(path) for path in paths]


def assigned_keys(keys: Any, argument: str) -> list[Key]:
    """As `key_list`, where a tuple holds several keys."""
    return key_list(keys if isinstance(keys, str) else list(keys), argument)
