"""A tensordict in an HDF5 file or a zarr store."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from torch import Size, Tensor

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.batch import check_batch_options
from ..._core.dims import Names, as_size
from ..._core.index import Index
from ..._core.keys import try_path
from ..._core.node import Node
from ..._core.options import deprecated
from ..._core.values import check_depth, starts_with
from ..._io.media.arrays import MODES, Arrays
from ..._io.media.hdf5 import Hdf5
from ..._io.media.medium import Layout, Leaf, Sort
from ..._io.media.zarrs import Zarr
from . import columns
from .node import Stored, check_same_keys, encoded
from .rows import External, Window
from .saving import in_group, open_zarr, save_hdf5, save_zarr

# Of the indexed write that a thread is in: `later`, its tensor writes, and `undo`, for the others.
_step = threading.local()


def _at_once(method: Any) -> Any:
    """A method that reads several entries, made so that no other process writes between them."""

    @functools.wraps(method)
    def held(self: Any, *args: Any, **kwargs: Any) -> Any:
        with self._medium.holding(writing=False):
            return method(self, *args, **kwargs)

    return held


def _written_at_once(method: Any) -> Any:
    """The same for a method that writes the entries of its argument."""

    @functools.wraps(method)
    def held(self: Any, *args: Any, **kwargs: Any) -> Any:
        # To wait for one store while holding another could take forever.
        given = [arg.to_tensordict() if isinstance(arg, External) else arg for arg in args]
        self._medium.check()
        with self._medium.holding(writing=True):
            return method(self, *given, **kwargs)

    return held


class FileWindow(Window):
    """Rows of a file. Of non-tensor data, too, only these are read."""

    @property
    def _medium(self) -> Arrays:
        return self._source._medium

    def _peek(self, key: str) -> Any:
        if self._source._sort(key) is Sort.OBJECT:
            with contextlib.suppress(RuntimeError):  # `super` stands in for a refused pickle.
                return self._source._objects_at(key, self._at, self._selected, self._names)
        return super()._peek(key)

    def _get(self, key: str) -> Any:
        if self._source._sort(key) is Sort.OBJECT:
            return self._source._objects_at(key, self._at, self._selected, self._names)
        return super()._get(key)

    def _peek_classes(self) -> Iterable[tuple[str, Any]]:
        return columns.peek_classes(self._source, self)

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        return self._source._in_one_step(call)

    def _write(self, key: str, index: Any, value: Any) -> None:
        with self._medium.holding(writing=True):
            super()._write(key, index, value)

    _items = _at_once(Window._items)
    _index = _at_once(Window._index)
    _map = _at_once(Window._map)
    clone = _at_once(Window.clone)
    to_dict = _at_once(Window.to_dict)
    to_tensordict = _at_once(Window.to_tensordict)
    _put = _written_at_once(Window._put)
    update = _written_at_once(Window.update)
    update_ = _written_at_once(Window.update_)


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
        _check_backend(backend)
        if (filename is None) == (group is None):
            raise RuntimeError("Pass either filename or group, and not both.")
        if mode not in MODES:
            raise ValueError(f"The mode is one of {list(MODES)}, and not {mode!r}.")
        if group is not None:
            return in_group(group, options, allow_pickle)
        if backend == "zarr":
            return open_zarr(filename, mode, options, allow_pickle, new)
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
            if batch_size is None and (auto or stored is None or batch_dims is not None):
                self.auto_batch_size_(batch_dims)
            elif batch_dims is not None and len(self._batch_size) > batch_dims:
                raise ValueError(f"batch_size {batch_size} is longer than batch_dims={batch_dims}.")
        return self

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
        check_batch_options(auto_batch_size, batch_size)
        if batch_size is not None and batch_dims is not None:
            raise ValueError("Pass either batch_size or batch_dims, and not both.")
        if isinstance(source, Node):
            check_same_keys(source, (), repr(str(filename)))
        infers = auto_batch_size or batch_dims is not None or not isinstance(source, Node)
        if batch_size is not None or not isinstance(source, Node):
            source = builtin.TensorDict(source, batch_size)
        if batch_size is None and infers:
            source = source.copy().auto_batch_size_(batch_dims)
        _check_backend(backend)
        if backend == "zarr":
            medium = save_zarr(source, filename, kwargs, allow_pickle is not False)
        else:
            medium = save_hdf5(source, filename, kwargs, cls.LOCKING)
        layout = Layout(source._batch_size, source._names)
        return cls.__new__(cls)._attach(medium, (), layout, device)

    # Reading.

    def _window(self, index: Index, batch_size: Size, names: Names) -> Window:
        return FileWindow(self, index, batch_size, names)

    def _peek_shape(self, key: str) -> Any:
        column = columns.column_of(self, key)
        if column is None:
            return self._peek(key)
        size = self._batch_size if column.foreign else Size(column.shape)
        return builtin.NonTensorData._new(None, size, None, self._device)

    def _peek_classes(self) -> Iterable[tuple[str, Any]]:
        return columns.peek_classes(self, self)

    def _objects_at(self, key: str, index: Index, batch_size: Size, names: Names) -> Any:
        with self._medium.holding(writing=False):
            return self._indexed(*columns.rows_at(self, key, index), batch_size, names)

    @_at_once
    def _read_at(self, key: str, index: Any) -> Any:
        if self._sort(key) is not Sort.OBJECT:
            return super()._read_at(key, index)
        part, rest = columns.rows_at(self, key, index)
        return part[rest]

    @_at_once
    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Any:
        listing = self._listing()
        others = self._load({k: s for k, s in listing.items() if s is not Sort.OBJECT}, index)
        entries = {
            key: self._indexed(others[key], index, batch_size, names)
            if key in others
            else self._objects_at(key, index, batch_size, names)
            for key in listing
        }
        return self._like(entries, batch_size, names, self._device)

    _get = _at_once(Stored._get)
    _items = _at_once(Stored._items)
    _map = _at_once(Stored._map)
    to_dict = _at_once(Stored.to_dict)
    to_tensordict = _at_once(Stored.to_tensordict)

    # Writing. Planning is part of the step: another process may add a key that a row brings.

    _set_rows = _written_at_once(Stored.__setitem__)
    set_at_ = _written_at_once(Stored.set_at_)
    update_at_ = _written_at_once(Stored.update_at_)

    @functools.wraps(Stored.__setitem__)
    def __setitem__(self, index: Any, value: Any) -> None:
        if try_path(index):
            super().__setitem__(index, value)
        else:
            self._set_rows(index, value)

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        """Tensors are written last, so that nothing changes if the file refuses an object."""
        self._medium.check(writing=True)
        with self._medium.holding(writing=True):
            if vars(_step):
                return call()
            later: list[Callable[[], object]] = []
            undo: list[Callable[[], object]] = []
            _step.later, _step.undo = later, undo
            try:
                result = call()
            except BaseException:
                vars(_step).clear()
                for take_back in reversed(undo):
                    take_back()
                raise
            vars(_step).clear()
            for write in later:
                write()
            return result

    def _write(self, key: str, index: Any, value: Any) -> None:
        if vars(_step):
            _step.later.append(lambda: self._write(key, index, value))
            return
        with self._medium.holding(writing=True):
            super()._write(key, index, value)

    def _write_objects(self, key: str, index: Any, value: Node) -> bool:
        self._medium.check(writing=True)
        with self._medium.holding(writing=True):
            take_back = columns.write_at(self, key, index, value)
        vars(_step).get("undo", []).append(take_back)
        return True

    def _put(self, key: str, value: Any) -> None:
        medium, path = self._medium, (*self._path, key)
        medium.check(writing=True)
        if self._sort(key) is Sort.GROUP and value is self._group(key):
            return
        records = list(encoded(medium, path, value))
        with medium.holding(writing=True):
            medium.flush_layouts()
            sort = self._sort(key)
            if type(value) is Tensor and sort == Leaf(value.shape, value.dtype):
                # An HDF5 file does not get back the room of an array that is removed.
                super()._write(key, ..., value)
                return
            # Whoever holds a nested tensordict that is replaced keeps its contents.
            kept = (
                self._nested[key]._contents() if sort is Sort.GROUP and key in self._nested else []
            )
            try:
                medium.replace(path, records)
            except Exception as error:
                error.add_note(f"While writing {medium.place(path)}.")
                raise
        self._nested.pop(key, None)
        for node, entries in kept:
            plain = builtin.TensorDict._new(entries, node._batch_size, node._names, node._device)
            node.__class__, node.__dict__ = builtin.TensorDict, vars(plain)
        if sort is None:
            vars(_step).get("undo", []).append(lambda: self._drop(key))

    def _contents(self) -> list[tuple[Any, dict[str, Any]]]:
        """This tensordict and each one below it, with its entries."""
        entries = dict(self._items())
        below = [child for child in entries.values() if isinstance(child, type(self))]
        return [(self, entries), *(pair for child in below for pair in child._contents())]

    def _drop(self, key: str) -> None:
        with self._medium.holding(writing=True):
            super()._drop(key)

    def clone(self, recurse: bool = True, newfile: Any = None, **kwargs: Any) -> Any:
        """Return an unlocked copy of the same kind."""
        if newfile is None:
            with self._medium.holding(writing=False):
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
        with medium.holding(writing=False):
            yield
    except BaseException:
        if closes:
            medium.close()
        raise
    finally:
        medium.opening = False


def _check_backend(backend: str) -> None:
    if backend not in ("h5", "zarr"):
        raise NotImplementedError(f"The backend is 'h5' or 'zarr', and not {backend!r}.")
