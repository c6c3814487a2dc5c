"""Views of one object that have gained batch dimensions, because `batch_size` was lengthened.

The source has one place for all positions of the added dimensions. So a write reaches it only if
it leaves those positions alike.
"""

from __future__ import annotations

import weakref
from dataclasses import dataclass
from typing import Any

from torch import Size

from ..._core.index import ALL, Index
from ..._core.member_objects import same_value
from . import views


@dataclass
class Lengthen:
    """Takes a view with further dimensions at the end."""

    added: Size
    # False if the source has no batch, so that its object describes no row that could be wrong.
    has_rows: bool

    def __call__(self, source: Any) -> Any:
        def on_part(part: Any) -> Any:
            view = part._like({}, part._batch_size + self.added, None, part._device)
            return views.link(view, part, self)

        return source._by_part(on_part)


def write_to_source(entry: Any, index: Index, new: Any) -> bool:
    """Make a write that passes a lengthened view, and say so. Or leave it to the caller."""
    steps: list[Any] = []
    view = entry
    while views.is_linked(view) and not isinstance(view._take, Lengthen):
        view, steps = view._source, [view._take, *steps]
    if not views.is_linked(view) or not _keep_link(view):
        return False
    trial = view._detached()
    _taken(trial, steps)._assigned(index, new)
    source, added = view._source, len(view._take.added)
    if not _is_alike(trial.tolist(), len(source._batch_size), added):
        if not view._take.has_rows:
            view._source = view._take = None
            return False
        raise RuntimeError(
            f"This non-tensor entry is a view of one with the batch size "
            f"{list(source._batch_size)}, which cannot hold different values within a row. "
            "Write whole rows, or call clone() before lengthening batch_size."
        )
    source._assigned((), trial[(ALL,) * len(source._batch_size) + (0,) * added]._detached())
    return True


def _keep_link(view: Any) -> bool:
    """Unlink a view if nothing else shows its origin, as when the owner itself was lengthened."""
    steps: list[Any] = []
    entry = view
    while views.is_linked(entry):
        entry, steps = entry._source, [entry._take, *steps]
    origin = weakref.ref(entry)
    entry = view._source = view._take = None
    if (entry := origin()) is None:
        return False
    views.link(view, _taken(entry, steps[:-1]), steps[-1])
    return True


def _taken(entry: Any, steps: list[Any]) -> Any:
    for take in steps:
        entry = take(entry)
    return entry


def _is_alike(rows: Any, ndim: int, added: int) -> bool:
    """Whether nested lists hold one value below each position of their first `ndim` levels."""
    if ndim:
        return all(_is_alike(row, ndim - 1, added) for row in rows)
    cells = [rows]
    for _ in range(added):
        cells = [cell for row in cells for cell in row]
    return all(same_value(cell, cells[0]) for cell in cells)
