"""Locking and unlocking."""

from __future__ import annotations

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
