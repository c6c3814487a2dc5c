"""The chunks of a zarr array: which ones hold some rows, and reading and writing a plain one."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import positions_of
from .medium import Rows, library

# Says that every chunk of the array was written. Its value is the shape that the array had then.
COMPLETE = "__tensordict_complete__"


def folder_of(item: Any) -> Path | None:
    """Where an array or a group lies, if that is a local folder."""
    is_local = type(item.store) is library("zarr", "zarr").storage.LocalStore
    return Path(os.path.abspath(item.store.root / item.path)) if is_local else None


def rare_value(dtype: np.dtype[Any]) -> Any:
    """A fill value. zarr deletes a chunk that holds nothing else, and that would look like loss."""
    if dtype.kind in "iu":
        return np.iinfo(dtype).max - 6
    return {"b": True, "f": -12344.0, "c": -12344.0, "T": "\ufffd"}.get(dtype.kind)


def chunk_names(array: Any, rows: Rows = None) -> list[str]:
    """The chunks in which these rows lie."""
    sizes = array.shards or array.chunks
    grid: list[Any] = [
        range(-(-length // max(size, 1))) for length, size in zip(array.shape, sizes)
    ]
    if rows is not None:
        grid[0] = np.unique(positions_of(rows) // sizes[0]).tolist()
    return [array.metadata.encode_chunk_key(place) for place in itertools.product(*grid)]


def check_chunks(array: Any, rows: Rows) -> None:
    """Raise if a chunk is lost, in place of which zarr would give its fill value."""
    if array.attrs.get(COMPLETE) != list(array.shape):
        return
    folder, sync = folder_of(array), library("zarr.core.sync", "zarr").sync
    for name in chunk_names(array, rows):
        if not ((folder / name).is_file() if folder else sync((array.store_path / name).exists())):
            file = str(array.store_path / name).removeprefix("file://")
            raise FileNotFoundError(
                f"the chunk {file!r} is missing. If another program has filled it with "
                f"{array.fill_value}, which zarr stores as no chunk, remove the attribute "
                f"{COMPLETE} from the array"
            )


def is_plain(array: Any) -> bool:
    """Whether each chunk is a local file of the elements as they lie in memory, and no more."""
    codecs: Any = getattr(array.metadata, "codecs", ())
    if len(codecs) != 1 or type(codecs[0]).__name__ != "BytesCodec" or not folder_of(array):
        return False
    endian = codecs[0].to_dict().get("configuration", {}).get("endian")
    return array.dtype.itemsize == 1 or (endian == "little" and np.little_endian)


def only_chunk(array: Any) -> Path | None:
    """The file of an array that is one plain chunk. Rows are read from it and written in place."""
    folder = folder_of(array)
    if not (folder and array.shape and array.chunks == array.shape and is_plain(array)):
        return None
    file = folder / chunk_names(array)[0]
    if not file.is_file():
        return None
    if (size := file.stat().st_size) != array.nbytes:
        raise ValueError(f"the chunk {str(file)!r} has {size} bytes, and not {array.nbytes}")
    return file


def allocate(array: Any) -> None:
    """Fill plain chunks with zeros, which take no room on the disk."""
    folder = folder_of(array)
    assert folder is not None
    for name in chunk_names(array):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / name, "xb") as stream:
            stream.truncate(math.prod(array.chunks) * array.dtype.itemsize)


def read_rows(file: Path, array: Any, rows: slice | np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    positions = positions_of(rows)
    block = np.empty((len(positions), *array.shape[1:]), array.dtype.newbyteorder("="))
    with open(file, "rb") as stream:
        for offset, part in _runs(positions, block):
            stream.seek(offset)
            stream.readinto(part)
    return block


def write_rows(file: Path, rows: slice | np.ndarray[Any, Any], block: np.ndarray[Any, Any]) -> None:
    runs = list(_runs(positions_of(rows), np.ascontiguousarray(block)))
    with open(file, "r+b") as stream:
        for offset, part in runs if hasattr(os, "posix_fallocate") else ():
            os.posix_fallocate(stream.fileno(), offset, len(part))  # A full disk shows up here.
        for offset, part in runs:
            stream.seek(offset)
            stream.write(part)


def _runs(positions: np.ndarray[Any, Any], block: np.ndarray[Any, Any]) -> Iterator[Any]:
    """For each run of adjacent rows, its offset in the file and its bytes in `block`."""
    content, width = block.reshape(-1).view(np.uint8).data, block[:1].nbytes
    edges = [0, *(np.flatnonzero(np.diff(positions) != 1) + 1).tolist(), len(positions)]
    for start, stop in itertools.pairwise(edges):
        yield int(positions[start]) * width, content[start * width : stop * width]
