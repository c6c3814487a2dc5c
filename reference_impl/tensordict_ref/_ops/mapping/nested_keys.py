"""The public view of keys: their type and their spellings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core.keys import Key, Path, as_key, not_a_key, try_path

KEY_SEPARATOR = "."

if TYPE_CHECKING:
    NestedKey: TypeAlias = str | tuple["NestedKey", ...]
else:

    class _KeyType(type):
        def __instancecheck__(cls, instance: Any) -> bool:
            return bool(try_path(instance))

    class NestedKey(metaclass=_KeyType):
        """The type of a key, for annotations and `isinstance`."""


def unravel_key(key: Key) -> Key:
    """Return the one spelling of a key, a string or a flat tuple."""
    if isinstance(key, str):
        return key
    if not isinstance(key, tuple):
        raise RuntimeError(not_a_key(key))
    return as_key(try_path(key))


def unravel_key_list(keys: list[Any] | tuple[Any, ...]) -> list[Key]:
    """Return the one spelling of each key in a list."""
    if not isinstance(keys, (list, tuple)):
        raise TypeError(f"Expected a list or a tuple of keys, not {keys!r}.")
    unravelled = [unravel_key(key) for key in keys]
    if () in unravelled:
        raise RuntimeError(not_a_key(keys[unravelled.index(())]))
    return unravelled


def unravel_key_to_tuple(key: Key) -> Path:
    """Return the parts of a key as a flat tuple."""
    return try_path(key)
