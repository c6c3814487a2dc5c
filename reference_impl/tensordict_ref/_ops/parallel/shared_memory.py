"""Leaves that several processes can read and write."""

from __future__ import annotations

from ..._core.builtin import T
from ..._core.locks import is_backed_by, lock_backed
from ..._core.shared_objects import share_objects


def is_shared(self: T) -> bool:
    """Tell whether other processes can be given the very same tensors."""
    return is_backed_by(self, "shared") or (
        self._device is not None and self._device.type == "cuda"
    )


def share_memory_(self: T) -> T:
    """Move the tensors to shared memory, and lock the tensordict."""
    if is_backed_by(self, "memmap"):
        raise RuntimeError("A memory-mapped tensordict cannot be moved to shared memory.")
    if self._device is None or self._device.type != "cuda":
        for leaf in self._tensors():
            leaf.share_memory_()
        share_objects(self)
        lock_backed(self, "shared")
    return self
