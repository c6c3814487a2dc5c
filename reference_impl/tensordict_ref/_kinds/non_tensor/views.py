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
LINKS = ("_source", "_take", "_views")
_SINGLE = ("_object", "_slot", "_metadata", "_batch_size", "_names", "_device", "_locked")


def link(view: Any, source: Any, take: Callable[[Any], Any]) -> Any:
    """Note that `view` is `take(source)`, and return it."""
    size = view._batch_size
    if not is_dynamo_compiling() and -1 not in size and 0 not in size:
        view._source, view._take = source, take
        if source._views is None:
            source._views = weakref.WeakValueDictionary()
        source._views[id(view)] = view
    return view


def unlink(view: Any) -> None:
    if view._source is not None:
        view._source._views.pop(id(view), None)
        view._source = view._take = None


def _follows(entry: Any) -> bool:
    """A view that has moved to a file or to shared memory is one no longer."""
    return entry._source is not None and entry._keeper is None and entry._slot is None


def _followers(entry: Any) -> list[Any]:
    return [view for view in entry._views.values() if _follows(view)] if entry._views else []


def origin(entry: Any) -> Any:
    """The entry that is no view, and that `entry` is or was taken from."""
    while _follows(entry):
        entry = entry._source
    return entry


def covers_origin(entry: Any) -> bool:
    """Whether `entry` shows every position of its origin. Expanding repeats, and drops none."""
    while _follows(entry):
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
        pending += _followers(entry)


def split_rows(entry: Any) -> None:
    """Turn an origin into a stack of its rows, and have its views follow."""
    pending = [(entry, entry._rows())]
    while pending:
        entry, result = pending.pop()
        if not result._has_members():
            # This view lies within one row, which is its source from now on.
            link(entry, result, lambda row: row)
            continue
        views = _followers(entry)
        _become(entry, result)
        pending += [(view, view._take(entry)) for view in views]


def _become(entry: Any, stack: Any) -> None:
    was_locked, names, state = entry._locked, entry._names, vars(entry)
    for name in (*LINKS, *_SINGLE):
        state.pop(name, None)
    entry.__class__ = builtin.NonTensorStack
    entry._hold(list(stack.tensordicts), stack.stack_dim, stack._stack_dim_name, stack._blank)
    if names and names != entry._names:
        entry.names = names
    if was_locked:
        lock(entry)
