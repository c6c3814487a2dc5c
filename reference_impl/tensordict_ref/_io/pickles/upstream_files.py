"""Upstream's pickle of a `PersistentTensorDict`, which names a group of an HDF5 or a zarr file."""

from __future__ import annotations

import copyreg
import functools
from typing import Any

from ..media import reopening
from ..media.hdf5 import Hdf5
from ..media.medium import library
from ..media.zarr_folder import ZarrFolder
from ..media.zarrs import Zarr
from .states import ARGUMENTS, State

ATTRIBUTES = """
    _backend _dataset_kwargs _lock_id _nested_parent _nested_tensordicts _non_tensor_as_stack
    _pin_mem backend file filename group_name kwargs mode zarr_group
""".split()  # noqa: SIM905


class _Backend:
    """The options with which a file was opened. Upstream ignores `arguments`, which are ours."""

    arguments: tuple[Any, ...]

    @functools.cached_property
    def medium(self) -> Any:
        """The open file, which the nested tensordicts share."""
        reopen = reopening.hdf5_group if isinstance(self, H5Backend) else reopening.zarr_group
        return reopen(*self.arguments)


class H5Backend(_Backend):
    """For an HDF5 file."""


class ZarrBackend(_Backend):
    """For a zarr store."""


def stand_in() -> None:
    for kind in (Hdf5, Zarr, ZarrFolder):
        copyreg.pickle(kind, _as_backend)


def _as_backend(medium: Any) -> tuple[Any, ...]:
    settings = {name: getattr(medium, name, None) for name in ("locking", "allow_pickle")}
    settings |= {"metadata_on_create": False, "arguments": reopening.reduce(medium)[1]}
    cls = H5Backend if isinstance(medium, Hdf5) else ZarrBackend
    return object.__new__, (cls,), settings


def take_arguments(own: State, ours: State | None) -> State:
    """Open the file again. It is never made anew, even if upstream's mode was "w"."""
    if ours is not None:
        store = ours["store"]
        return ours | {"store": store.medium if isinstance(store, _Backend) else store}
    options: Any = own.get("_dataset_kwargs", own.get("kwargs", {}))
    access = own["mode"] != "r", options
    if "zarr_group" in own:
        # Upstream allows pickled entries by default, so its setting is not the user's consent.
        store = reopening.zarr_group(own["zarr_group"], *access, None, {"layouts": {}})
    else:
        place, locking = (own["filename"], own["group_name"]), own.get("_backend")
        locking = getattr(locking, "locking", None)
        store = reopening.hdf5_group(*place, *access, locking, {"layouts": {}})
    names = own.get("_td_dim_names")
    return {
        "store": store,
        "key": (),
        "nested": {},
        "non_tensor_as_stack": own.get("_non_tensor_as_stack", False),
        "batch_size": own["_batch_size"],
        "names": tuple(names) if names and any(names) else None,
        "device": own["_device"],
        "lock": own.get("_is_locked"),
    }


def state_of(node: Any, given: State) -> State:
    """The arguments of a tensordict in a file, and beside them what upstream reads."""
    medium, mode = given["store"], "r+" if given["store"].writable else "r"
    path = "/".join(map(medium.name, given["key"]))
    if isinstance(medium, Hdf5):
        group = f"{medium.root.name.rstrip('/')}/{path}"
        place = {"backend": "h5", "filename": medium.filename, "group_name": group}
    else:
        store, root = (medium.folder, "") if isinstance(medium, ZarrFolder) else _in_store(medium)
        found = library("zarr", "zarr").open_group(store, path=f"{root}/{path}", mode=mode)
        place = {"backend": "zarr", "filename": None, "zarr_group": found}
    return place | {
        "_backend": medium,
        "mode": mode,
        "file": None,
        "_batch_size": given["batch_size"],
        "_td_dim_names": given["names"] and list(given["names"]),
        "_device": given["device"],
        "_is_locked": bool(given.get("lock")),
        "_dataset_kwargs": medium.options,
        "_non_tensor_as_stack": given["non_tensor_as_stack"],
        "_nested_tensordicts": {child._path[-1:]: child for child in node._children()},
        "_nested_parent": None,
        "_lock_id": set(),
        "_pin_mem": False,
        ARGUMENTS: given,
    }


def _in_store(medium: Any) -> tuple[Any, str]:
    return medium.root.store, medium.root.path
