"""A tensordict in an HDF5 file or a zarr store."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import tensordict_ref as lib

from .._conversion.building import Device, check_batch_options, with_batch_size
from .._core.dims import as_size
from .._core.node import Node
from .._lazy.options import deprecated
from .._mapping.values import check_depth, starts_with
from .._storage.files import naming, replacing_path
from .arrays import MODES, Arrays
from .hdf5 import Hdf5
from .medium import Layout, Leaf, Sort
from .node import Stored, encoded
from .zarrs import METADATA, Zarr


class PersistentTensorDict(Stored):
    """A tensordict that reads and writes its entries in an HDF5 file or a zarr store."""

    LOCKING: ClassVar[bool | str | None] = None
    _medium: Arrays

    def __init__(
        self,
        *,
        batch_size: Sequence[int] | None = None,
        filename: Any = None,
        group: Any = None,
        mode: str = "r",
        backend: str = "h5",
        device: Device = None,
        validate_batch_size: bool = True,
        non_tensor_as_stack: bool = False,
        allow_pickle: bool | None = None,
        **kwargs: Any,
    ) -> None:
        layout = Layout(as_size(batch_size), None)
        medium = self._medium_for(filename, group, mode, backend, allow_pickle, kwargs, layout)
        with _opening(medium, closes=group is None):
            stored = medium.layout(())
            if stored is not None and stored.batch_size == layout.batch_size:
                layout = stored
            elif medium.writable:
                medium.unsaved[()] = layout
            self._attach(medium, (), layout, device)
            self._foreign_as_stack = non_tensor_as_stack
            if validate_batch_size:
                self._validate()

    @classmethod
    def _medium_for(
        cls,
        filename: Any,
        group: Any,
        mode: str,
        backend: str,
        allow_pickle: bool | None,
        options: dict[str, Any],
        new: Layout,
    ) -> Arrays:
        if backend not in ("h5", "zarr"):
            raise NotImplementedError(f"The backend is 'h5' or 'zarr', and not {backend!r}.")
        if (filename is None) == (group is None):
            raise RuntimeError("Pass either filename or group, and not both.")
        if mode not in MODES:
            raise ValueError(f"The mode is one of {list(MODES)}, and not {mode!r}.")
        if group is not None:
            is_zarr = hasattr(group, "store_path")
            return Zarr(group, options, allow_pickle) if is_zarr else Hdf5(group, options)
        if backend == "zarr":
            return Zarr.open(filename, mode, options, allow_pickle, new)
        return Hdf5.open(filename, mode, options, cls.LOCKING)

    def _validate(self) -> None:
        check_depth(self._path[:1], len(self._path))  # An HDF5 group can hold itself.
        for key, sort in self._listing().items():
            if sort is Sort.GROUP:
                self._group(key)._validate()
            elif isinstance(sort, Leaf) and not (
                sort.unbatched or starts_with(sort.shape, self._batch_size)
            ):
                raise ValueError(
                    f"{self._medium.place((*self._path, key))} has the shape {list(sort.shape)}, "
                    f"which does not start with the batch size {list(self._batch_size)}."
                )

    @classmethod
    def _from_file(
        cls, auto: bool, batch_dims: int | None, batch_size: Any, **arguments: Any
    ) -> Self:
        """Open a file. Its batch sizes are the given one, the stored ones, or else inferred."""
        check_batch_options(auto, batch_size)
        self = cls(batch_size=batch_size, validate_batch_size=False, **arguments)
        with _opening(self._medium, closes=True):
            stored = self._medium.layout(())
            if batch_size is None and stored is not None:
                self._layout = stored
                self._medium.unsaved.clear()
            self._validate()
            if auto or (batch_size is None and stored is None):
                self.auto_batch_size_(batch_dims if auto else None)
            if batch_dims is not None and not auto:
                with_batch_size(self._sketch(), False, batch_dims, batch_size)
        return self

    def _sketch(self) -> Any:
        """A `TensorDict` of the same shapes, for which no tensor is read."""
        entries = {k: v._sketch() if isinstance(v, type(self)) else v for k, v in self._glance()}
        return self._holding(entries)

    @classmethod
    def from_dict(  # type: ignore[override]
        cls,
        input_dict: Mapping[Any, Any] | Node,
        filename: Any,
        *,
        auto_batch_size: bool = False,
        batch_size: Sequence[int] | None = None,
        device: Device = None,
        backend: str = "h5",
        batch_dims: int | None = None,
        allow_pickle: bool | None = None,
        **kwargs: Any,
    ) -> Self:
        """Write a dict or a tensordict to a new file, and return that file as a tensordict."""
        source: Any = input_dict
        if batch_size is not None and batch_dims is not None:
            raise ValueError("Pass either batch_size or batch_dims, and not both.")
        if not isinstance(source, Node):
            source = lib.TensorDict(source, batch_size)
            if batch_size is None:
                source = source.copy().auto_batch_size_(batch_dims)
        elif batch_size is not None:
            source = lib.TensorDict(source, batch_size)
        layout, trusted = Layout(source._batch_size, source._names), allow_pickle is not False
        with _staged(filename, backend) as target:
            medium = cls._medium_for(target, None, "w", backend, trusted, kwargs, layout)
            try:
                medium.save_layout((), layout)
                for key in source._keys():
                    medium.replace((key,), list(encoded(medium, (key,), source._get(key))))
            except BaseException:
                with contextlib.suppress(Exception):
                    medium.close()
                raise
            if target is not filename:
                medium.close()
        if target is not filename:
            medium = cls._medium_for(filename, None, "r+", backend, trusted, kwargs, layout)
        return cls.__new__(cls)._attach(medium, (), layout, device)

    def clone(self, recurse: bool = True, newfile: Any = None, **kwargs: Any) -> Any:
        """Return an unlocked copy of the same kind."""
        if newfile is None:
            return super().clone(recurse, **kwargs)
        backend, options = "zarr" if isinstance(self._medium, Zarr) else "h5", self._medium.options
        return self.from_dict(self, newfile, backend=backend, device=self._device, **options)

    def close(self) -> None:
        """Close the file."""
        self._medium.close()

    @property
    def file(self) -> Any:
        """The group of h5py or zarr that holds the entries."""
        return self._medium.find(self._path)

    @property
    def kwargs(self) -> dict[str, Any]:
        """The options with which new arrays are created."""
        deprecated("PersistentTensorDict.kwargs")
        return self._medium.options


@contextlib.contextmanager
def _opening(medium: Arrays, closes: bool) -> Iterator[None]:
    medium.opening = True
    try:
        yield
    except BaseException:
        if closes:
            medium.close()
        raise
    finally:
        medium.opening = False


@contextlib.contextmanager
def _staged(filename: Any, backend: str) -> Iterator[Any]:
    """Where to write, so that a failure leaves neither half a file nor harm to an older one."""
    if not isinstance(filename, (str, os.PathLike)) or "://" in os.fspath(filename):
        yield filename
        return
    path = Path(os.path.realpath(filename))
    if not path.exists():
        try:
            with naming(filename):
                yield filename
        except BaseException:
            _remove(path)
            raise
        return
    if backend != "zarr":
        with replacing_path(filename) as draft:
            yield draft
        return
    if not path.is_dir():
        raise NotADirectoryError(f"{str(filename)!r} is a file, and a zarr store is a folder.")
    with naming(filename), tempfile.TemporaryDirectory(prefix=".tensordict-", dir=path) as scratch:
        new = Path(scratch, "new")
        yield new
        # What is no part of the older store stays in the folder.
        old = sorted(filter(_is_zarr, path.iterdir()), key=lambda item: item.name not in METADATA)
        for item in new.iterdir():
            if (taken := path / item.name).exists() and taken not in old:
                raise FileExistsError(f"{str(taken)!r} is in the way, and is no part of a store.")
        for item in old:
            _remove(item)
        # The root's metadata goes first and comes last, so that half a store does not open.
        for item in sorted(new.iterdir(), key=lambda item: item.name in METADATA):
            item.rename(path / item.name)


def _is_zarr(item: Path) -> bool:
    return item.name in METADATA or any((item / name).is_file() for name in METADATA)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
