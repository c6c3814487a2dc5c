"""Memory-mapped tensors."""

from ._kinds.mapped_tensor import MemoryMappedTensor

__all__ = ["MemoryMappedTensor"]
