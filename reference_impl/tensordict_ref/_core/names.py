"""Checking the names of batch dimensions, and giving them to a tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .dims import Names, as_names
from .keys import Path, as_key
from .node import Node


def set_names(node: Node, value: Iterable[str | None] | None) -> None:
    """Check the names, and give them to `node` and to the nodes below it."""
    names = None if value is None else checked_names(tuple(value), len(node._batch_size))
    if names is not None:
        _check_below(node, [name for name in names if name is not None], ())
    _assign(node, names)


def checked_names(names: Sequence[str | None], ndim: int) -> Names:
    """`names` in the stored form, if they suit `ndim` dimensions."""
    if len(names) != ndim:
        raise ValueError(f"{ndim} batch dimensions need as many names, and got {list(names)}.")
    given = [name for name in names if name is not None]
    if len(set(given)) != len(given):
        raise ValueError(f"Dimension names must be unique, and {list(names)} are not.")
    return as_names(names)


def _nested(node: Node) -> list[tuple[Node, str, Node]]:
    return [
        (part, key, value)
        for (part,) in node._parts()
        for key, value in part._peek_items()
        if isinstance(value, Node)
    ]


def _check_below(node: Node, taken: list[str], path: Path) -> None:
    for part, key, child in _nested(node):
        for name in (child._names or ())[len(part._batch_size) :]:
            if name in taken:
                raise ValueError(
                    f"Dimension names must be unique, and the entry {as_key((*path, key))!r} "
                    f"already uses {name!r} for a further dimension."
                )
        _check_below(child, taken, (*path, key))


def _assign(node: Node, names: Names) -> None:
    node._names = names
    for part, _, child in _nested(node):
        _assign(child, part._layout_below(child, part._batch_size, part._names)[1])
