"""Views of one object that stands for a whole batch.

A view of a tensordict shares its tensors, so a row written through it must bring its text to the
source too. The view of a single object therefore remembers where it was taken. When rows come to
differ, the source turns into a stack in place, and each view is taken from that stack again.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from torch.compiler import is_dynamo_compiling

from ..._core import builtin
from ..._core.locks import lock

# The attributes of a link. They are not pickled or copied.
LINKS = ("_source", "_take", "_views", "_prune_at")
_SINGLE = ("_object", "_slot", "_metadata", "_batch_size", "_names", "_device", "_locked")


def link(view: Any, source: Any, take: Callable[[Any], Any]) -> Any:
    """Note that `view` is `take(source)`, and return it."""
    size = view._batch_size
    if is_dynamo_compiling() or -1 in size or 0 in size:
        return view
    view._source, view._take = source, take
    # A plain list of weak references, cleared now and then, is much faster than a weak set.
    if len(source._views) >= source._prune_at:
        source._views = [ref for ref in source._views if ref() is not None]
        source._prune_at = 2 * len(source._views) + 8
    source._views.append(weakref.ref(view))
    return view


def link_copy(copy: Any, entry: Any) -> Any:
    """Link a shallow copy. That of a copy goes to the same source, so that no chain builds up."""
    is_copy = is_linked(entry) and entry._take is _itself
    return link(copy, entry._source if is_copy else entry, _itself)


def unlink(entry: Any) -> None:
    """Part an entry from its source and from its views."""
    for each in [entry, *_views_of(entry)]:
        each._source = each._take = None


def is_linked(entry: Any) -> bool:
    """A view that has moved to a file or to shared memory is one no longer."""
    return entry._source is not None and entry._keeper is None and entry._slot is None


def _views_of(entry: Any) -> list[Any]:
    alive = {id(view): view for ref in entry._views if (view := ref()) is not None}
    singles = [view for view in alive.values() if not view._has_members()]
    return [view for view in singles if view._source is entry and is_linked(view)]


def origin(entry: Any) -> Any:
    """The entry that is no view, and that `entry` is or was taken from."""
    while is_linked(entry):
        entry = entry._source
    return entry


def covers_origin(entry: Any) -> bool:
    """Whether `entry` shows every position of its origin. Expanding repeats, and drops none."""
    while is_linked(entry):
        if entry._batch_size.numel() < entry._source._batch_size.numel():
            return False
        entry = entry._source
    return True


def store_everywhere(entry: Any, data: Any) -> None:
    """Give an origin and all its views a new object."""
    pending = [entry]
    while pending:
        entry = pending.pop()
        entry._store(data)
        pending += _views_of(entry)


def split_rows(entry: Any) -> None:
    """Turn an origin into a stack of its rows, and have its views follow."""
    pending = [(entry, entry._rows())]
    while pending:
        entry, result = pending.pop()
        if not result._has_members():
            # This view lies within one row, which is its source from now on.
            link(entry, result, _itself)
            continue
        views = _views_of(entry)
        _turn_into_stack(entry, result)
        pending += [(view, view._take(entry)) for view in views]


def _itself(entry: Any) -> Any:
    return entry


def _turn_into_stack(entry: Any, stack: Any) -> None:
    was_locked, names, state = entry._locked, entry._names, vars(entry)
    for name in (*LINKS, *_SINGLE):
        state.pop(name, None)
    entry.__class__ = builtin.NonTensorStack
    entry._hold(list(stack.tensordicts), stack.stack_dim, stack._stack_dim_name, stack._blank)
    if names and names != entry._names:
        entry.names = names
    if was_locked:
        lock(entry)
