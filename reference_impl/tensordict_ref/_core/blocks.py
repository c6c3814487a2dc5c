"""`with td.method(...) as result:`, which does something when the block ends."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from . import builtin
from .builtin import T
from .node import Node


def on_exit(result: T, source: Node, action: Callable[..., object], *arguments: Any) -> T:
    """Have a `with` block on `result` end in `action(source, result, failed, *arguments)`."""
    # A strong reference would keep every earlier result of a chain of calls alive.
    result._pending = (weakref.ref(source), action, arguments)
    return result


def clear_refs_for_compile_(self: T) -> T:
    """Forget, at every depth, the call that a `with` block would undo."""
    self._pending = None
    for child in self._children():
        if isinstance(child, builtin.TensorCollection):
            child.clear_refs_for_compile_()
    return self


def __enter__(self: T) -> T:
    """Open a `with` block on the result of a call, and return the tensordict."""
    self._open = (*self._open, self._pending and (self._pending[0](), *self._pending[1:]))
    self._pending = None
    return self


def __exit__(self: T, exc_type: Any, exc_val: Any, exc_tb: Any) -> None:
    """Close a `with` block, and undo or write back the call that opened it."""
    block, self._open = self._open[-1], self._open[:-1]
    if block and block[0] is not None:
        source, action, arguments = block
        action(source, self, exc_type is not None, *arguments)


def write_back(source: Any, entries: Any) -> None:
    """Give `source` what a block has made of it. A locked one takes it into its own tensors."""
    (source.update_ if source._locked else source.update)(entries)
