"""Memory that is backed by a file, or by nothing but shared between processes."""

from __future__ import annotations

import math
import os
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor, UntypedStorage

from ..files import DamagedFileError, PathLike
from .layout import META

# The sizes of a tensor, or one row of sizes for each element of a nested tensor.
Shape: TypeAlias = Sequence[int] | Tensor


class Origin(NamedTuple):
    """The file behind a mapping."""

    path: str
    inode: int | None
    shared: bool
    start: int = 0  # Where the storage starts in the file.
    staged: str | None = None  # Where the file is until a killed save has been finished.
    is_copy: bool = False  # Whether a worker was sent the values, since it could not map them.

    def location(self) -> str | None:
        """The path that leads to the file that was mapped, if any still does."""
        for path in () if self.is_copy else (self.path, self.staged):
            try:
                if path and os.stat(path).st_ino == self.inode:
                    return path
            except OSError:
                pass
        return None

    def is_current(self) -> bool:
        return self.location() is not None

    def check_writable(self) -> None:
        """Raise if a save has replaced or dropped the file. Its owner may move or delete it."""
        if self.inode is None or self.is_current():
            return
        if self.is_copy or os.path.exists(self.path) or lies_in_a_save(self.path):
            raise replaced(self.path)


def lies_in_a_save(path: str) -> bool:
    """Whether the nearest folder above `path` that exists has metadata."""
    while not os.path.isdir(path := os.path.dirname(path)):
        pass
    return os.path.exists(os.path.join(path, META))


def replaced(path: str) -> RuntimeError:
    return RuntimeError(
        f"{path} has been replaced or removed since it was mapped, so this write would not reach "
        "it. Load the data again, or call memmap_refresh_(). To change the old data, clone() it."
    )


def remember(storage: Any, origin: Origin) -> UntypedStorage:
    """Note on a storage which file it maps. Every view of it sees that note."""
    storage._origin = origin
    return storage


def origin_of(storage: UntypedStorage) -> Origin | None:
    return getattr(storage, "_origin", None)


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
    origin = Origin(path, status.st_ino, shared)
    return remember(UntypedStorage.from_file(path, shared, nbytes), origin), origin


def map_open(descriptor: int, file: str, nbytes: int, mode: str | None) -> tuple[Any, Origin]:
    """`map_file` for a file that is open, and whose name a save may take over meanwhile."""
    own = f"/proc/self/fd/{descriptor}"
    storage, origin = map_file(own if os.path.exists(own) else file, nbytes, mode)
    if nbytes and origin.inode != os.fstat(descriptor).st_ino:
        raise RuntimeError(f"{file} was replaced while it was being loaded.")
    origin = origin._replace(path=os.path.abspath(file))
    return remember(storage, origin), origin


# The leaves of a consolidated tensordict arrive one by one, and must share one storage again.
_received: weakref.WeakValueDictionary[Any, UntypedStorage] = weakref.WeakValueDictionary()


def map_again(origin: Origin, nbytes: int) -> UntypedStorage | None:
    """What another process has mapped, or None if that file is gone."""
    if not nbytes:
        return UntypedStorage(0)
    if (storage := _received.get((origin, nbytes))) is not None:
        return storage
    try:
        with open(origin.location() or origin.path, "rb") as stream:
            if os.fstat(stream.fileno()).st_ino != origin.inode:
                return None
            mode = "r+" if origin.shared else "r"
            whole, _ = map_open(stream.fileno(), stream.name, origin.start + nbytes, mode)
    except FileNotFoundError:
        return None
    storage = remember(whole[origin.start :] if origin.start else whole, origin)
    if origin.shared:
        _received[origin, nbytes] = storage
    return storage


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


def layout_of(tensor: Any) -> tuple[Any, Any, Any]:
    """The sizes, strides and offset of a view. For a nested tensor, each is a table."""
    if tensor.is_nested:
        tables = tensor._nested_tensor_strides(), tensor._nested_tensor_storage_offsets()
        return tensor._nested_tensor_size(), *tables
    return tuple(tensor.shape), tensor.stride(), tensor.storage_offset()


def with_layout(storage: UntypedStorage, dtype: torch.dtype, layout: Any) -> Tensor:
    """The view of a storage that has this `layout_of`."""
    flat = viewed(storage, dtype, [storage.nbytes() // dtype.itemsize])
    if isinstance(layout[0], Tensor):
        return torch._nested_view_from_buffer(flat, *layout)
    return flat.as_strided(*layout)


def has_a_file(path: str, target: PathLike) -> RuntimeError:
    return RuntimeError(
        f"The tensor already has a file associated, {path}. Pass copy_existing=True to make a "
        f"second copy in {target}."
    )
