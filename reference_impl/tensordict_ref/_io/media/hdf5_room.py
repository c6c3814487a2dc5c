"""Taking the room for a write to an HDF5 file in advance.

HDF5 keeps no journal: if it cannot write all of its metadata, the file may never open again.
"""

from __future__ import annotations

import contextlib
import errno
import math
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from .arrays import positions_of
from .medium import Rows, library

if sys.platform == "linux":
    import resource

# For headers, tree nodes and heaps, and for the 64 KiB that HDF5 writes at once around a few rows.
_SLACK = 80 << 10
_PIECE = 16 << 20
_USER_DEFINED = 2  # h5py.h5d.FILL_VALUE_USER_DEFINED


def threads_lock() -> Any:
    """The lock that h5py takes for each call. Without it a thread could cut off another's room."""
    return library("h5py._objects", "h5").phil


@contextlib.contextmanager
def room(file: Any, size: int, sparse: int = 0) -> Iterator[None]:
    """Make sure that the file can grow by `size` bytes, and by `sparse` unwritten ones."""
    if file.driver != "sec2" or sys.platform != "linux":
        yield
        file.flush()
        return
    descriptor = file.id.get_vfd_handle()
    with threads_lock():
        before = os.fstat(descriptor).st_size
        if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[0] < before:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        try:
            if size:
                end = max(before, file.id.get_filesize()) + size + _SLACK
                os.ftruncate(descriptor, end + sparse)
                os.posix_fallocate(descriptor, before, end - before)
            yield
            file.flush()
        finally:
            used = max(before, file.id.get_filesize())
            if os.fstat(descriptor).st_size > used:
                os.ftruncate(descriptor, used)


def write_safely(file: Any, dataset: Any, rows: Rows, data: np.ndarray[Any, Any]) -> None:
    """`dataset[rows] = data`, or an `OSError` before anything is written."""
    size, whole = heap_bytes(data), dataset.size * dataset.id.get_type().get_size()
    if dataset.chunks is not None:
        size += _chunk_bytes(dataset, rows)
    elif not dataset.id.get_storage_size():
        # HDF5 allocates all of a dataset at its first write, and writes it only to fill it.
        is_filled = dataset.id.get_create_plist().fill_value_defined() == _USER_DEFINED
        if rows is None or is_filled or dataset.dtype.kind not in "biufc":
            size += whole
        else:
            _allocate(file, dataset, whole)
    if dataset.chunks is None:
        _fill_holes(file, dataset, rows, whole)
    with room(file, size):
        dataset[... if rows is None else rows] = data


def _allocate(file: Any, dataset: Any, whole: int) -> None:
    """Give a dataset its place, with zeros. What lies past the file's end takes no room yet."""
    end = file.id.get_filesize()
    with room(file, 1, sparse=whole):
        dataset[(0,) * dataset.ndim] = 0
    # HDF5 does not clear the bytes of a removed dataset when it gives their place to another.
    width = whole // len(dataset)
    used = min(-((dataset.id.get_offset() - end) // width), len(dataset))
    step = max(_PIECE // width, 1)
    for start in range(0, used, step):
        count = min(step, used - start)
        zeros = np.zeros((count, *dataset.shape[1:]), dataset.dtype)
        write_safely(file, dataset, slice(start, start + count), zeros)


def heap_bytes(data: Any) -> int:
    """At most what strings of variable length take, whose heaps may be half empty."""
    if data.dtype.kind != "O":
        return 0
    return sum(2 * len(item.encode() if isinstance(item, str) else item) + 64 for item in data.flat)


def _chunk_bytes(dataset: Any, rows: Rows) -> int:
    """At most what the chunks of these rows take if all are stored anew."""
    counts = [-(-length // size) for length, size in zip(dataset.shape, dataset.chunks)]
    if rows is not None:
        counts[0] = len(np.unique(positions_of(rows) // dataset.chunks[0]))
    chunk = math.prod(dataset.chunks) * dataset.id.get_type().get_size()
    return math.prod(counts) * (chunk + chunk // 32 + 64 + 32 * dataset.ndim)


def _fill_holes(file: Any, dataset: Any, rows: Rows, whole: int) -> None:
    start = dataset.id.get_offset()
    if start is None or file.driver != "sec2" or sys.platform != "linux":
        return
    descriptor = file.id.get_vfd_handle()
    status = os.fstat(descriptor)
    if status.st_blocks * 512 >= status.st_size:
        return
    spans = [(0, whole)]
    if rows is not None:
        width = whole // len(dataset)
        runs = [(rows.start, rows.stop)] if isinstance(rows, slice) else zip(rows, rows + 1)
        spans = [(int(first) * width, int(last) * width + _SLACK) for first, last in runs]
    for first, last in spans:
        os.posix_fallocate(descriptor, start + first, min(last, whole) - first)
