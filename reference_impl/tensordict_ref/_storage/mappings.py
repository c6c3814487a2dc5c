"""Memory that is backed by a file, or by nothing but shared between processes."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor, UntypedStorage

from .files import DamagedFileError

# The sizes of a tensor, or one row of sizes for each element of a nested tensor.
Shape: TypeAlias = "Sequence[int] | Tensor"


class Origin(NamedTuple):
    """The file behind a mapping."""

    path: str
    inode: int | None
    shared: bool

    def is_current(self) -> bool:
        """Whether the path still leads to the file that was mapped."""
        try:
            return os.stat(self.path).st_ino == self.inode
        except OSError:
            return False


def shape_of(tensor: Tensor) -> Shape:
    if not tensor.is_nested:
        return tensor.shape
    return tensor._nested_tensor_size()


def count_bytes(dtype: torch.dtype, shape: Shape) -> int:
    sizes = shape.tolist() if isinstance(shape, Tensor) else [shape]
    if any(size < 0 for row in sizes for size in row):
        raise RuntimeError(f"A size cannot be negative, as in {shape}.")
    return dtype.itemsize * sum(math.prod(row) for row in sizes)


def check_mode(mode: str | None) -> None:
    if mode not in (None, "r", "r+"):
        raise ValueError(f"mode is None, 'r' or 'r+', not {mode!r}.")


def check_length(file: str, found: int, needed: int) -> None:
    if found < needed:
        raise DamagedFileError(file, f"it has {found} bytes, and its tensor needs {needed}")


def map_file(file: str, nbytes: int, mode: str | None) -> tuple[UntypedStorage, Origin]:
    """The start of a file that exists. Left to itself, torch would create or pad the file."""
    path = os.path.abspath(file)
    if not nbytes:
        return UntypedStorage(0), Origin(path, None, mode != "r")
    status = os.stat(file)
    check_length(file, status.st_size if os.path.isfile(file) else 0, nbytes)
    shared = mode != "r" and os.access(path, os.W_OK)
    if mode == "r+" and not shared:
        raise PermissionError(f"{file} is not writable, as mode='r+' needs.")
    storage: Any = UntypedStorage.from_file(path, shared, nbytes)
    return storage, Origin(path, status.st_ino, shared)


def map_anonymous(nbytes: int) -> UntypedStorage:
    """Zeros, which `multiprocessing` hands to other processes without a copy."""
    if not nbytes:
        return UntypedStorage(0)
    if not hasattr(os, "memfd_create"):
        return UntypedStorage._new_shared(nbytes)
    # Unlike torch's own shared memory, this takes a page only once it is touched.
    descriptor = os.memfd_create("tensordict")
    try:
        os.ftruncate(descriptor, nbytes)
        return UntypedStorage._new_shared_fd_cpu(descriptor, nbytes)  # type: ignore[attr-defined]
    finally:
        os.close(descriptor)


def viewed(storage: UntypedStorage, dtype: torch.dtype, shape: Shape) -> Tensor:
    """The start of a storage as a row-major tensor."""
    needed = count_bytes(dtype, shape)
    if storage.nbytes() < needed:
        raise RuntimeError(f"The storage has {storage.nbytes()} bytes, and {shape} needs {needed}.")
    blank: Any = torch.empty(0, dtype=dtype, device=storage.device)
    if not isinstance(shape, Tensor):
        return blank.set_(storage, 0, tuple(shape))
    flat = blank.set_(storage, 0, (needed // dtype.itemsize,))
    strides, offsets = torch._nested_compute_contiguous_strides_offsets(shape)
    return torch._nested_view_from_buffer(flat, shape, strides, offsets)
