"""Opening and writing HDF5 files, zarr stores and Redis stores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from .._core import builtin
from .._core.aliases import Device
from .._core.builtin import T
from .._core.leaves import is_tensorclass
from .._io.files import PathLike


def from_h5(
    h5_file: Any,
    *,
    mode: str = "r",
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    non_tensor_as_stack: bool = False,
) -> builtin.PersistentTensorDict:
    """Open an HDF5 file as a tensordict, whose entries are read on demand."""
    options = {"filename": h5_file, "mode": mode, "non_tensor_as_stack": non_tensor_as_stack}
    return builtin.PersistentTensorDict._from_file(
        auto_batch_size, batch_dims, batch_size, **options
    )


def from_zarr(
    zarr_file: Any,
    *,
    mode: str = "r",
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    non_tensor_as_stack: bool = False,
    allow_pickle: bool | None = None,
) -> builtin.PersistentTensorDict:
    """Open a zarr store as a tensordict, whose entries are read on demand."""
    options = {"filename": zarr_file, "mode": mode, "non_tensor_as_stack": non_tensor_as_stack}
    options |= {"backend": "zarr", "allow_pickle": allow_pickle}
    return builtin.PersistentTensorDict._from_file(
        auto_batch_size, batch_dims, batch_size, **options
    )


def to_h5(self: T, filename: PathLike, **kwargs: Any) -> builtin.TensorDictBase:
    """Write the tensordict to a new HDF5 file, and return that file as a tensordict."""
    return _in_class(self, builtin.PersistentTensorDict.from_dict(self, filename, **kwargs))


def to_zarr(
    self: T, filename: Any, *, allow_pickle: bool | None = None, **kwargs: Any
) -> builtin.TensorDictBase:
    """Write the tensordict to a new zarr store, and return that store as a tensordict."""
    kwargs |= {"backend": "zarr", "allow_pickle": allow_pickle}
    return _in_class(self, builtin.PersistentTensorDict.from_dict(self, filename, **kwargs))


def to_store(
    self: T,
    *,
    backend: Literal["redis", "dragonfly"] = "redis",
    host: str = "localhost",
    port: int = 6379,
    db: int = 0,
    unix_socket_path: str | None = None,
    prefix: str = "tensordict",
    device: Device = None,
    **kwargs: Any,
) -> builtin.TensorDictBase:
    """Copy the tensordict to a Redis server, and return the store that holds the copy."""
    kwargs |= {"host": host, "port": port, "db": db, "unix_socket_path": unix_socket_path}
    kwargs |= {"backend": backend, "prefix": prefix, "device": device}
    return _in_class(self, builtin.TensorDictStore.from_tensordict(self._unwrapped(), **kwargs))


def _in_class(self: T, stored: Any) -> Any:
    return self._wrap(stored) if is_tensorclass(self) else stored
