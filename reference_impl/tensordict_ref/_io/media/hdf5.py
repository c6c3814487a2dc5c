"""An HDF5 file as a medium."""

from __future__ import annotations

import ast
import contextlib
import json
import os
import re
from typing import Any

import numpy as np
from torch import Tensor

from ..._core.keys import Path
from ..files import naming
from .arrays import (
    LAYOUT,
    STACK,
    Arrays,
    Column,
    Encoded,
    flat,
    is_text,
    losslessly,
    nested,
    stack_shape,
)
from .hdf5_room import heap_bytes, room, threads_lock, write_safely
from .medium import Boxed, Layout, Leaf, Rows, Sort, library

TEXT = "__tensordict_str__"
# The value as Python writes it. The dataset itself serves readers that do not know this attribute.
LITERAL = "__tensordict_literal__"
# Says that each string of the dataset is one object of a stack, as Python writes it.
CELLS = "__tensordict_literals__"
_HARD_LINK = 0
_MAX_OPEN = 1024
_FILTERS = ("chunks", "compression", "compression_opts", "shuffle", "fletcher32", "maxshape")
# Which process opened a file, by the number that HDF5 gives it. A forked one inherits open files.
_openers: dict[Any, int] = {}


class Hdf5(Arrays):
    reserved = re.compile(r"/|^\.$")

    def __init__(self, root: Any, options: dict[str, Any], locking: Any = None) -> None:
        super().__init__()
        self.root, self.options, self.locking = root, options, locking
        self.file = root.file
        self.filename = os.path.abspath(self.file.filename)
        self.where = f"the HDF5 file {self.file.filename!r}"
        self.writable = self.file.mode != "r"
        self._known: dict[Path, tuple[int, Any, Leaf | Sort | None]] = {}
        self._opener = _openers.setdefault(self.file.id.fileno, os.getpid())

    @classmethod
    def open(cls, filename: Any, mode: str, options: dict[str, Any], locking: Any) -> Hdf5:
        try:
            file = library("h5py", "h5").File(filename, mode, locking=locking)
        except OSError as error:
            raise type(error)(f"Cannot open the HDF5 file {str(filename)!r}: {error}") from error
        return cls(file, options, locking)

    def check(self, writing: bool = False) -> None:
        # The owner of an open file may close it, too.
        self.closed = self.closed or not self.root
        super().check(writing)
        if writing:
            self._check_in_place()
            if self._opener != os.getpid():
                raise RuntimeError(
                    f"A forked process cannot write to {self.where}, which its parent has opened: "
                    "HDF5 lets one process write at a time. Use to_zarr() or memmap() for several."
                )

    def _check_in_place(self) -> None:
        if self.file.driver == "sec2":
            with contextlib.suppress(FileNotFoundError):  # It was moved, or is a temporary one.
                own = os.fstat(self.file.id.get_vfd_handle())
                if not os.path.samestat(own, os.stat(self.filename)):
                    raise self.replaced()

    def holding(self, writing: bool) -> contextlib.AbstractContextManager[None]:
        return threads_lock() if writing else contextlib.nullcontext()

    def close(self) -> None:
        super().close()
        self.file.close()

    def _address(self, path: Path) -> str:
        return "/".join(map(self.name, path))

    def _entry(self, path: Path) -> tuple[Any, Leaf | Sort | None]:
        """h5py's object and its sort. They are kept while the link leads to the same object."""
        address = self._address(path)
        try:
            link = self.root.id.links.get_info(address.encode())
        except (KeyError, RuntimeError):
            if address in self.root:  # Then the entry is damaged, and not absent.
                raise
            return None, None
        place, item, sort = self._known.get(path, (None, None, None))
        if place != link.u or link.type != _HARD_LINK:
            if len(self._known) >= _MAX_OPEN:
                self._known.clear()
            item = self.root[address]
            sort = self.sort_of(item)
            # A dataset in chunks can be resized.
            if not isinstance(sort, Leaf) or item.chunks is None:
                self._known[path] = link.u, item, sort
        return item, sort

    def find(self, path: Path) -> Any:
        return self._entry(path)[0] if path else self.root

    def describe(self, path: Path) -> Leaf | Sort | None:
        with self.decoding(path):
            return self._entry(path)[1]

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        with self.decoding(path):
            keys = self.keys_of(self.find(path) or ())
        return {key: sort for key in keys if (sort := self.describe((*path, key))) is not None}

    def holds_objects(self, array: Any) -> bool:
        return library("h5py", "h5").check_opaque_dtype(array.dtype) or STACK in array.attrs

    def save_layout(self, path: Path, layout: Layout) -> None:
        self.check(writing=True)
        fields = json.dumps(layout.as_json())
        with naming(self.filename), room(self.file, 4 * len(fields)):
            self.find(path).attrs[LAYOUT] = fields

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        with naming(self.filename):
            write_safely(self.file, self.find(path), rows, block.numpy(force=True))

    # Non-tensor data.

    def read_object(self, path: Path) -> Boxed:
        with self.decoding(path):
            array = self.find(path)
            shape = stack_shape(array)
            if LITERAL in array.attrs:
                return Boxed(ast.literal_eval(array.attrs[LITERAL]), shape)
            if shape is not None:
                return Boxed(self.read_cells(path, None), shape)
            if TEXT in array.attrs:
                return Boxed(array.asstr()[()])
            return Boxed(array[()], foreign=not self.holds_objects(array))

    def encode_object(self, boxed: Boxed) -> tuple[Any, dict[str, Any]]:
        h5py, (value, shape, _) = library("h5py", "h5"), boxed
        cells = flat(value, len(shape or ()))
        if all(isinstance(cell, str) and is_text(str(cell)) for cell in cells):
            return _strings(cells, shape or ()), {TEXT: True} if shape is None else {}
        if shape is not None and (numbers := _numbers(cells)) is not None:
            return numbers.reshape(shape), {}
        is_array = shape is None and type(value) is np.ndarray and value.dtype.kind in "OT"
        if is_array and (texts := _encoded(list(value.flat))) is not None:
            return _strings(texts, value.shape), {}  # As another tool's strings are read.
        is_literal = _is_literal(value)
        with contextlib.suppress(ValueError, TypeError):
            data = np.asarray(value)
            as_given = isinstance(value, (np.ndarray, np.generic)) or data.dtype.kind in "fc"
            if (is_literal or as_given) and data.size and not (is_literal and data.shape == shape):
                attributes = {LITERAL: repr(value)} if is_literal else {}
                return data.astype(h5py.opaque_dtype(data.dtype)), attributes
        if not is_literal:
            raise TypeError("HDF5 holds only Python literals and NumPy arrays. Use to_zarr()")
        texts = _strings(list(map(repr, cells)), shape or ())
        return texts, {LITERAL: repr(value)} if shape is None else {CELLS: True}

    def column(self, path: Path) -> Column | None:
        with self.decoding(path):
            array = self.find(path)
            shape = stack_shape(array)
            if shape is not None:
                return (
                    Column(shape) if shape == array.shape and LITERAL not in array.attrs else None
                )
            is_own = TEXT in array.attrs or LITERAL in array.attrs or self.holds_objects(array)
            return None if is_own or not array.shape else Column(array.shape, foreign=True)

    def read_cells(self, path: Path, rows: Rows) -> Any:
        with self.decoding(path):
            array = self.find(path)
            if STACK not in array.attrs:
                return self.read_rows(array, rows)
            h5py = library("h5py", "h5")
            has_text = h5py.check_string_dtype(array.dtype) and not h5py.check_opaque_dtype(
                array.dtype
            )
            data = self.read_rows(array.asstr() if has_text else array, rows)
            if CELLS in array.attrs:
                return nested(list(map(ast.literal_eval, data.flat)), data.shape)
            return data.tolist()

    def write_cells(self, path: Path, rows: Rows, cells: list[Any], shape: tuple[int, ...]) -> bool:
        array = self.find(path)
        text = library("h5py", "h5").check_string_dtype(array.dtype)
        if CELLS in array.attrs:
            data = _strings(list(map(repr, cells)), shape) if _is_literal(cells) else None
        elif STACK in array.attrs and text:
            data = _strings(cells, shape) if all(map(is_text, cells)) and not text.length else None
        elif STACK in array.attrs:
            data = _numbers(cells)
            # An opaque dtype equals the plain one, and yet HDF5 does not convert between them.
            fits = data is not None and data.dtype == array.dtype
            data = data.view(array.dtype) if fits else None
        elif not text:
            data = losslessly(cells, array.dtype)
        elif (texts := _encoded(cells)) is None:
            return False
        elif (wider := _wider_strings(array, texts)) is not None:
            whole = array[()].astype(wider)
            whole[... if rows is None else rows] = np.array(texts, wider).reshape(shape)
            options = {name: getattr(array, name) for name in _FILTERS} if array.chunks else {}
            self.replace(path, [(path, Encoded(whole, dict(array.attrs), options=options))])
            return True
        else:
            data = np.array(texts, array.dtype)
        if data is not None:
            with naming(self.filename):
                write_safely(self.file, array, rows, data.reshape(shape))
        return data is not None

    # Creating entries.

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        parent, name = self.find(path[:-1]), self.name(path[-1])
        with naming(self.filename):
            if len(records) == 1 and self._overwrite(path, records[0][1]):
                return
            # The new entry gets its name only when it is whole and in the file.
            made: dict[Path, Any] = {}
            for below, record in records:
                made[below] = item = self._create(record)
                if below != path:
                    self._link(made[below[:-1]], self.name(below[-1]), item)
            if name in parent and records and self.file.driver == "sec2":
                os.fsync(self.file.id.get_vfd_handle())
            self._link(parent, name, made.get(path))

    def _link(self, group: Any, name: str, item: Any) -> None:
        """Let a name lead to `item`, or to nothing."""
        h5py = library("h5py", "h5")
        names = h5py.h5o.get_info(group.id).meta_size.obj.heap_size  # That heap grows by doubling.
        with room(self.file, 0 if item is None else 2 * names + 8 * len(name)):
            if name in group:
                self._known.clear()  # The file frees the room of an object once it is closed.
                del group[name]
            if item is not None:
                group[name] = item

    def _overwrite(self, path: Path, record: Any) -> bool:
        """Write objects over ones of their shape. HDF5 never frees strings that it unlinks."""
        if not isinstance(record, Encoded) or record.is_tensor or record.options is not None:
            return False
        old, sort = self._entry(path)
        data, known = record.data, {TEXT, LITERAL, CELLS, STACK}
        if sort is not Sort.OBJECT or not data.size or not known.issuperset(old.attrs):
            return False
        if (old.shape, old.dtype, old.dtype.metadata) != (
            data.shape,
            data.dtype,
            data.dtype.metadata,
        ):
            return False
        with room(self.file, heap_bytes(data) + _text_bytes(record.attributes) + old.nbytes):
            if data.dtype.kind == "O" and data.ndim:
                # Not even an empty string is freed when it is overwritten.
                changed = old[()] != np.array(_encoded(list(data.flat)), object).reshape(data.shape)
                if changed.any():
                    old[... if changed.all() else changed] = (
                        data if changed.all() else data[changed]
                    )
            else:
                old[...] = data
            for name in old.attrs.keys() - record.attributes.keys():
                if name == LITERAL:
                    old.attrs.modify(name, "")
                del old.attrs[name]
            for name, value in record.attributes.items():
                old.attrs.modify(name, value)
        return True

    def _create(self, record: Encoded | Layout) -> Any:
        """A group or a dataset without a name, which is freed unless it gets one."""
        if isinstance(record, Layout):
            attributes = {LAYOUT: json.dumps(record.as_json())}
            with room(self.file, _text_bytes(attributes)):
                group = self.root.create_group(None)
                group.attrs.update(attributes)
            return group
        data = record.data
        # HDF5 has neither chunks nor filters for a scalar or an empty dataset.
        options = self.options if record.is_tensor and data.ndim and data.size else {}
        options = {"shape": data.shape, "dtype": data.dtype} | (record.options or options)
        with room(self.file, _text_bytes(record.attributes)):
            dataset = self.root.create_dataset(None, **options)
            dataset.attrs.update(record.attributes)
        if data.size and not (record.is_blank and "fillvalue" not in options):
            write_safely(self.file, dataset, None, data)
        return dataset


def _text_bytes(attributes: dict[str, Any]) -> int:
    return 1 + sum(4 * len(str(value)) for value in attributes.values())


def _strings(cells: list[Any], shape: tuple[int, ...]) -> Any:
    cells = [str.__str__(cell) if isinstance(cell, str) else bytes(cell) for cell in cells]
    return np.array(cells, library("h5py", "h5").string_dtype()).reshape(shape)


def _encoded(cells: list[Any]) -> list[bytes] | None:
    """Strings or bytes as HDF5 stores them, or None if it cannot."""
    cells = [cell.encode() if is_text(cell) else cell for cell in cells]
    fits = all(isinstance(cell, bytes) and b"\0" not in cell for cell in cells)
    return list(map(bytes, cells)) if fits else None


def _numbers(cells: list[Any]) -> Any:
    """Python numbers of one type as an array, or None if that would not give them back."""
    kinds = set(map(type, cells))
    if len(kinds) != 1 or not kinds <= {bool, int, float, complex}:
        return None
    try:
        return np.array(cells, kinds.pop())
    except OverflowError:
        return None


def _wider_strings(array: Any, texts: list[bytes]) -> Any:
    """The dtype that a dataset of strings needs for these, or None if its own will do."""
    h5py = library("h5py", "h5")
    encoding, width = h5py.check_string_dtype(array.dtype)
    ends_with_nul = array.id.get_type().get_strpad() == h5py.h5t.STR_NULLTERM
    needed = width and max(width, max(map(len, texts)) + ends_with_nul)
    is_ascii = encoding == "ascii" and all(text.isascii() for text in texts)
    if needed == width and (is_ascii or encoding == "utf-8"):
        return None
    return h5py.string_dtype("ascii" if is_ascii else "utf-8", needed)


def _is_literal(value: Any) -> bool:
    try:
        copy = ast.literal_eval(repr(value))
        return type(copy) is type(value) and bool(copy == value)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return False
