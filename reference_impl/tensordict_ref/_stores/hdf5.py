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

from .._core.keys import Path
from .arrays import LAYOUT, Arrays, Encoded, stack_shape
from .medium import Boxed, Layout, Leaf, Rows, Sort, key_of, library

TEXT = "__tensordict_str__"
# The value as Python writes it. The dataset itself serves readers that do not know this attribute.
LITERAL = "__tensordict_literal__"
_HARD_LINK = 0
_MAX_OPEN = 1024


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

    @classmethod
    def open(cls, filename: Any, mode: str, options: dict[str, Any], locking: Any) -> Hdf5:
        try:
            file = library("h5py", "h5").File(filename, mode, locking=locking)
        except OSError as error:
            raise type(error)(f"Cannot open the HDF5 file {str(filename)!r}: {error}") from error
        return cls(file, options, locking)

    def __getstate__(self) -> dict[str, Any]:
        self.check()
        return vars(self) | {"root": self.root.name, "file": None, "_known": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.file = self.open(self.filename, "r+" if self.writable else "r", {}, self.locking).file
        self.root = self.file[state["root"]]

    def check(self, writing: bool = False) -> None:
        # The owner of an open file may close it, too.
        self.closed = self.closed or not self.root
        super().check(writing)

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
            keys = sorted(map(key_of, self.find(path) or ()))
        return {key: sort for key in keys if (sort := self.describe((*path, key))) is not None}

    def holds_objects(self, array: Any) -> bool:
        return library("h5py", "h5").check_opaque_dtype(array.dtype)

    def save_layout(self, path: Path, layout: Layout) -> None:
        self.find(path).attrs[LAYOUT] = json.dumps(layout.as_json())

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        super().write(path, leaf, rows, block)
        self.file.flush()

    def read_object(self, path: Path) -> Boxed:
        with self.decoding(path):
            array = self.find(path)
            shape, opaque = stack_shape(array), self.holds_objects(array)
            if LITERAL in array.attrs:
                return Boxed(ast.literal_eval(array.attrs[LITERAL]), shape)
            is_text = TEXT in array.attrs or (shape is not None and not opaque)
            value = array.asstr()[()] if is_text else array[()]
            if shape is not None:
                return Boxed(value.tolist(), shape)
            return Boxed(value, foreign=not (is_text or opaque))

    def encode_object(self, boxed: Boxed) -> tuple[Any, dict[str, Any]]:
        h5py, (value, shape, _) = library("h5py", "h5"), boxed
        cells = [value]
        for _ in shape or ():
            cells = [cell for row in cells for cell in row]
        if all(map(_is_text, cells)):
            data = np.array(cells, h5py.string_dtype()).reshape(shape or ())
            return data, {TEXT: True} if shape is None else {}
        attributes = {LITERAL: repr(value)} if _is_literal(value) else {}
        with contextlib.suppress(ValueError, TypeError):
            data = np.asarray(value)
            as_given = isinstance(value, (np.ndarray, np.generic)) or data.dtype.kind in "fc"
            if (attributes or as_given) and data.size:
                return data.astype(h5py.opaque_dtype(data.dtype)), attributes
        if not attributes:
            raise TypeError("HDF5 holds only Python literals and NumPy arrays. Use to_zarr()")
        texts = np.array([repr(cell) for cell in cells], h5py.string_dtype())
        return texts.reshape(shape or ()), attributes

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        if (address := self._address(path)) in self.root:
            self._known.clear()  # The file frees the room of an object once it is closed.
            del self.root[address]
        for below, record in records:
            if isinstance(record, Layout):
                self.root.create_group(self._address(below))
                self.save_layout(below, record)
            else:
                self._create(self._address(below), record)
        self.file.flush()

    def _create(self, address: str, record: Encoded) -> None:
        data = record.data
        # HDF5 has neither chunks nor filters for a scalar or an empty dataset.
        options = self.options if record.is_tensor and data.ndim and data.size else {}
        if record.is_blank and "fillvalue" not in options:
            options = {"shape": data.shape, "dtype": data.dtype} | options
        else:
            options = {"data": data} | options
        self.root.create_dataset(address, **options).attrs.update(record.attributes)


def _is_text(value: Any) -> bool:
    """Whether an HDF5 string can hold it. Such a string is UTF-8, and ends at a NUL."""
    return isinstance(value, str) and not re.search("[\0\ud800-\udfff]", value)


def _is_literal(value: Any) -> bool:
    try:
        copy = ast.literal_eval(repr(value))
        return type(copy) is type(value) and bool(copy == value)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return False
