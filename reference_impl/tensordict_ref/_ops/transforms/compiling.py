"""Preparing a tensordict for `torch.compile`."""

from __future__ import annotations

from ..._core import builtin
from ..._core.builtin import T


def clear_refs_for_compile_(self: T) -> T:
    """Forget, at every depth, the call that a `with` block would undo."""
    self._pending = None
    for child in self._children():
        if isinstance(child, builtin.TensorCollection):
            child.clear_refs_for_compile_()
    return self
