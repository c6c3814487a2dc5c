"""This topic's methods, as one base class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core import builtin
from .._core.aliases import Device
from .._core.builtin import T
from .._core.leaves import is_tensorclass


def from_h5(
    h5_file: Any,
    *,
    mode: str = "r",
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    non_tensor_as_stack: bool = False,
) -> Any:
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
) -> Any:
    """Open a zarr store as a tensordict, whose entries are read on demand."""
    options = {"filename": zarr_file, "mode": mode, "non_tensor_as_stack": non_tensor_as_stack}
    options |= {"backend": "zarr", "allow_pickle": allow_pickle}
    return builtin.PersistentTensorDict._from_file(
        auto_batch_size, batch_dims, batch_size, **options
    )


def from_h5_as(
    cls: type[T],
    filename: Any,
    *,
    mode: str = "r",
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    non_tensor_as_stack: bool = False,
) -> Any:
    """Open an HDF5 file as a tensordict, whose entries are read on demand."""
    stored = from_h5(
        filename,
        mode=mode,
        auto_batch_size=auto_batch_size,
        batch_dims=batch_dims,
        batch_size=batch_size,
        non_tensor_as_stack=non_tensor_as_stack,
    )
    return cls._adopt(stored)


def from_zarr_as(
    cls: type[T],
    filename: Any,
    *,
    mode: str = "r",
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    non_tensor_as_stack: bool = False,
    allow_pickle: bool | None = None,
) -> Any:
    """Open a zarr store as a tensordict, whose entries are read on demand."""
    stored = from_zarr(
        filename,
        mode=mode,
        auto_batch_size=auto_batch_size,
        batch_dims=batch_dims,
        batch_size=batch_size,
        non_tensor_as_stack=non_tensor_as_stack,
        allow_pickle=allow_pickle,
    )
    return cls._adopt(stored)


def to_h5(self: T, filename: Any, **kwargs: Any) -> Any:
    """Write the tensordict to a new HDF5 file, and return that file as a tensordict."""
    return _in_class(self, builtin.PersistentTensorDict.from_dict(self, filename, **kwargs))


def to_zarr(self: T, filename: Any, *, allow_pickle: bool | None = None, **kwargs: Any) -> Any:
    """Write the tensordict to a new zarr store, and return that store as a tensordict."""
    kwargs |= {"backend": "zarr", "allow_pickle": allow_pickle}
    return _in_class(self, builtin.PersistentTensorDict.from_dict(self, filename, **kwargs))


def to_store(
    self: T,
    *,
    backend: Any = "redis",
    host: str = "localhost",
    port: int = 6379,
    db: int = 0,
    unix_socket_path: str | None = None,
    prefix: str = "tensordict",
    device: Device = None,
    **kwargs: Any,
) -> Any:
    """Copy the tensordict to a Redis server, and return the store that holds the copy."""
    kwargs |= {"host": host, "port": port, "db": db, "unix_socket_path": unix_socket_path}
    kwargs |= {"backend": backend, "prefix": prefix, "device": device}
    return _in_class(self, builtin.TensorDictStore.from_tensordict(self._unwrapped(), **kwargs))


def _in_class(self: T, stored: Any) -> Any:
    return self._wrap(stored) if is_tensorclass(self) else stored
