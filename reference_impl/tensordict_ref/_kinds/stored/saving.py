"""Opening an HDF5 file or a zarr store, and writing a new one in place of an older."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..._core.node import Node
from ..._io.files import replacing_path
from ..._io.media.arrays import LAYOUT, Arrays
from ..._io.media.hdf5 import Hdf5
from ..._io.media.medium import Layout, library
from ..._io.media.zarr_chunks import folder_of
from ..._io.media.zarr_folder import ZarrFolder, saving
from ..._io.media.zarrs import Zarr
from .node import encoded

_HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"


def local_folder(store: Any) -> Path | None:
    """The folder that a name or a store of zarr's stands for, if that is on this machine."""
    if type(store) is library("zarr", "zarr").storage.LocalStore:
        store = store.root
    if not isinstance(store, (str, os.PathLike)):
        return None
    name = os.fspath(store).removeprefix("file://")
    return None if "://" in name else Path(os.path.realpath(name))


def open_zarr(
    store: Any, mode: str, options: dict[str, Any], allow_pickle: bool | None, new: Layout
) -> Zarr:
    if (folder := local_folder(store)) is None:
        return Zarr.open(store, mode, options, allow_pickle, new)
    if mode != "r" and getattr(store, "read_only", False):
        raise ValueError(f"The zarr store {str(folder)!r} is read-only, and the mode is {mode!r}.")
    return ZarrFolder.at(folder, mode, options, allow_pickle, new)


def in_group(group: Any, options: dict[str, Any], allow_pickle: bool | None) -> Arrays:
    """The medium for a group that h5py or zarr has opened."""
    if not hasattr(group, "store_path"):
        return Hdf5(group, options)
    if folder := folder_of(group):
        return ZarrFolder(folder.resolve(), not group.read_only, options, allow_pickle)
    return Zarr(group, options, allow_pickle)


def save_zarr(source: Node, store: Any, options: dict[str, Any], allow_pickle: bool) -> Arrays:
    layout = Layout(source._batch_size, source._names)
    if getattr(store, "read_only", False):
        raise ValueError(f"The zarr store {str(store)!r} is read-only.")
    if (folder := local_folder(store)) is not None:
        with saving(folder, layout, options) as draft:
            draft.where = f"the zarr store {str(folder)!r}"
            _copy(source, draft)
        return ZarrFolder(folder, True, options, allow_pickle)
    # No other store can swap its contents. So all is read and checked before the older data goes.
    zarr = library("zarr", "zarr")
    scratch = Zarr(zarr.create_group(zarr.storage.MemoryStore()), options, allow_pickle)
    scratch.where = f"the zarr store {str(store)!r}"
    entries = [((key,), list(encoded(scratch, (key,), value))) for key, value in source._items()]
    try:
        medium = Zarr.open(store, "w-", options, allow_pickle, layout)
    except FileExistsError:
        if LAYOUT not in Zarr.open(store, "r+", options, allow_pickle, layout).root.attrs:
            raise _in_the_way(store) from None
        medium = Zarr.open(store, "w", options, allow_pickle, layout)
    for path, records in entries:
        medium.replace(path, records)
    return medium


def save_hdf5(source: Node, file: Any, options: dict[str, Any], locking: Any) -> Arrays:
    if not isinstance(file, (str, os.PathLike)):
        with _closed_on_error(Hdf5.open(file, "w", options, locking)) as medium:
            _copy(source, medium)
        return medium
    if os.path.isfile(file) and not _is_replaceable(file):
        raise _in_the_way(file)
    with (
        replacing_path(file) as name,
        _closed_on_error(Hdf5.open(name, "w", options, locking)) as draft,
    ):
        draft.where = f"the HDF5 file {str(file)!r}"
        _copy(source, draft)
        draft.close()
    return Hdf5.open(file, "r+", options, locking)


def _copy(source: Node, medium: Arrays) -> None:
    medium.save_layout((), Layout(source._batch_size, source._names))
    for key in source._keys():
        medium.replace((key,), list(encoded(medium, (key,), source._get(key))))


@contextlib.contextmanager
def _closed_on_error(medium: Hdf5) -> Iterator[Hdf5]:
    try:
        yield medium
    except BaseException:
        with contextlib.suppress(Exception):
            medium.close()
        raise


def _is_replaceable(file: Any) -> bool:
    """Whether a file is empty, an earlier tensordict, or an HDF5 file that is beyond reading."""
    # Through a stream, HDF5 does not mind that the file is open for writing.
    with open(file, "rb") as stream:
        try:
            with library("h5py", "h5").File(stream, "r") as older:
                return LAYOUT in older.attrs or not (len(older) or len(older.attrs))
        except OSError:
            stream.seek(0)
            return _HDF5_SIGNATURE.startswith(stream.read(len(_HDF5_SIGNATURE)))


def _in_the_way(place: Any) -> FileExistsError:
    return FileExistsError(
        f"{str(place)!r} is not a saved tensordict, so it is not overwritten. Remove it, or save "
        "somewhere else."
    )
