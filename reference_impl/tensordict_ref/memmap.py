"""Memory-mapped tensors."""

from ._io.directory.tensor import MemoryMappedTensor

__all__ = ["MemoryMappedTensor"]
