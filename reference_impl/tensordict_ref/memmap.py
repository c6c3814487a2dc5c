"""Memory-mapped tensors."""

from ._storage.tensor import MemoryMappedTensor

__all__ = ["MemoryMappedTensor"]
