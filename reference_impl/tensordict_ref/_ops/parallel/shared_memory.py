"""Leaves that several processes can read and write."""

from __future__ import annotations

from ..._core.builtin import T
from ..._core.locks import lock_backed
from ..._core.shared_objects import share_objects


def _backed_by(self: T, backing: str) -> bool:
    parts = [part._unwrapped() for (part,) in self._parts()]
    return bool(parts) and all(part._backing == backing for part in parts)


def is_shared(self: T) -> bool:
    """Tell whether other processes can be given the very same tensors."""
    return self._backed_by("shared") or (self._device is not None and self._device.type == "cuda")


def share_memory_(self: T) -> T:
    """Move the tensors to shared memory, and lock the tensordict."""
    if self._backed_by("memmap"):
        raise RuntimeError("A memory-mapped tensordict cannot be moved to shared memory.")
    if self._device is None or self._device.type != "cuda":
        for leaf in self._tensors():
            leaf.share_memory_()
        share_objects(self)
        lock_backed(self, "shared")
    return self
