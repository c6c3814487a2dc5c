"""What the pickle of a stored tensordict calls to open its file or its server again.

`notes` is what the first handle had settled on, and had not stored.
"""

from __future__ import annotations

import copyreg
from pathlib import Path
from typing import Any, TypeAlias

from .hdf5 import Hdf5
from .medium import Layout, Medium
from .server import Server
from .stack_server import StackServer
from .zarr_chunks import folder_of
from .zarr_folder import ZarrFolder
from .zarrs import Zarr

Options: TypeAlias = dict[str, Any]


def hdf5_group(
    filename: str, group: str, writable: bool, options: Options, locking: Any, notes: Options
) -> Medium:
    """Open a group of an HDF5 file."""
    file = Hdf5.open(filename, "r+" if writable else "r", {}, locking).file
    return _resumed(Hdf5(file[group], options, locking), notes, writable)


def zarr_group(
    group: Any, writable: bool, options: Options, allow_pickle: bool | None, notes: Options
) -> Medium:
    """Open a zarr group, given as its folder or as zarr's own object."""
    folder = Path(group) if isinstance(group, str) else folder_of(group)
    if folder is None:
        return _resumed(Zarr(group, options, allow_pickle), notes, writable)
    medium = ZarrFolder(folder.resolve(), writable, options, allow_pickle)
    medium._save = notes.get("save", medium._save)
    return _resumed(medium, notes, writable)


def redis_store(
    backend: str,
    prefix: str,
    td_id: str,
    connection: str | None,
    address: Options,
    stack_dim: int | None,
    allow_pickle: bool | None,
    notes: Options,
) -> Medium:
    """Connect to a store. `stack_dim` is None unless that is a stack."""
    kind = Server if stack_dim is None else StackServer
    server: Any = kind(backend, prefix, td_id, connection, address)
    server.allow_pickle, server.cleared = allow_pickle, notes.get("cleared")
    if stack_dim is not None:
        server.dim = stack_dim
    return _resumed(server, notes, writable=True)


def _resumed(medium: Any, notes: Options, writable: bool) -> Medium:
    medium.writable = writable
    medium.unsaved = {path: Layout(*layout) for path, layout in notes["layouts"].items()}
    if notes.get("names"):
        medium._odd_names = notes["names"]
    return medium


def reduce(medium: Any) -> tuple[Any, ...]:
    """One of the functions above, with the arguments that open `medium` again."""
    notes: Options = {"layouts": {path: tuple(layout) for path, layout in medium.unsaved.items()}}
    if isinstance(medium, Server):
        place = medium.label, medium.prefix, medium.td_id, medium.pool_class, medium.address
        dim, notes["cleared"] = getattr(medium, "dim", None), medium.cleared
        return redis_store, (*place, dim, medium.allow_pickle, notes)
    notes["names"] = dict(medium._odd_names)
    access = medium.writable, medium.options
    if isinstance(medium, Hdf5):
        medium.check()
        medium._check_in_place()
        return hdf5_group, (medium.filename, medium.root.name, *access, medium.locking, notes)
    if isinstance(medium, ZarrFolder):
        notes["save"] = medium._save
        return zarr_group, (str(medium.folder), *access, medium.allow_pickle, notes)
    return zarr_group, (medium.root, *access, medium.allow_pickle, notes)


for _kind in (Hdf5, Server, StackServer, Zarr, ZarrFolder):
    copyreg.pickle(_kind, reduce)
