"""The names of the batch dimensions."""

from __future__ import annotations

from collections.abc import Sequence
from types import EllipsisType
from typing import Any

from ..._core.builtin import T
from ..._core.dims import spelled
from ..._core.leaves import itself
from ..._core.names import checked_names, set_names
from ..._core.node import Node


def refine_names(self: T, *names: str | EllipsisType | None) -> T:
    """Name the unnamed batch dimensions and check the others, in place."""
    old = listed_names(self)
    new: list[Any] = list(names)
    if ... in new:
        start = new.index(...)
        new[start : start + 1] = old[start : start + max(len(old) - len(new) + 1, 0)]
    if ... in new:
        raise ValueError(f"At most one ... may stand among the names, and {names} has more.")
    checked_names(new, len(old))
    for dim, name in enumerate(old):
        if name is not None and new[dim] != name:
            raise RuntimeError(
                f"Dimension {dim} is named {name!r}, so it cannot be refined to {new[dim]!r}. "
                "Call rename_() to replace a name."
            )
    set_names(self, new)
    return self


def rename(self: T, *names: str | None, **rename_map: str | None) -> T:
    """Return a shallow copy with other names for the batch dimensions."""
    new = _renamed(listed_names(self), names, rename_map)
    result = self._map(itself)
    set_names(result, new)
    return result


def rename_(self: T, *names: str | None, **rename_map: str | None) -> T:
    """Change the names of the batch dimensions in place."""
    if self._batch_size or names or rename_map:
        set_names(self, _renamed(listed_names(self), names, rename_map))
    return self


def listed_names(node: Node) -> list[str | None]:
    return list(spelled(node._names, len(node._batch_size)))


def _renamed(
    old: list[str | None], names: tuple[str | None, ...], mapping: dict[str, str | None]
) -> Sequence[str | None] | None:
    if bool(names) == bool(mapping):
        raise ValueError("Pass either all the new names, or old=new pairs, and not both.")
    if names:
        return None if names == (None,) else names
    if unknown := [name for name in mapping if name not in old]:
        raise ValueError(f"No dimension is named {unknown[0]!r}. The names are {old}.")
    return [None if name is None else mapping.get(name, name) for name in old]
