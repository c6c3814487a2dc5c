"""Locking and unlocking."""

from __future__ import annotations

from typing import Any

from .._core import builtin
from .._core.blocks import on_exit
from .._core.builtin import T
from .._core.locks import lock, unlock
from .._core.node import Node


def lock_(self: T) -> T:
    """Freeze the set of entries at every depth, and return the tensordict."""
    was_locked = self._locked
    lock(self)
    return on_exit(self, self, _restore, was_locked)


def unlock_(self: T) -> T:
    """Lift the lock at every depth, and return the tensordict."""
    was_locked = self._locked
    unlock(self)
    return on_exit(self, self, _restore, was_locked)


def _restore(
    source: builtin.TensorCollection, result: Node, failed: bool, was_locked: bool
) -> None:
    if source._locked != was_locked:
        source.is_locked = was_locked
        source._pending = None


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
