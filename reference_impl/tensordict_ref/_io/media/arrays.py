"""What HDF5 and zarr have in common: groups of NumPy arrays, each with attributes."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Size, Tensor

from ..._core.keys import Path
from .medium import Boxed, Layout, Leaf, Medium, ReplacedError, Rows, Sort, is_blank, key_of

LAYOUT = "__tensordict__"
STACK = "__tensordict_stack__"
UNBATCHED = "__tensordict_unbatched__"
MODES = ("r", "r+", "w", "w-", "x", "a")
_NUMBERS = "bool complex64 complex128 float16 float32 float64 int8 int16 int32 int64"
_DTYPES = {
    np.dtype(name).str[1:]: getattr(torch, name)
    for name in f"{_NUMBERS} uint8 uint16 uint32 uint64".split()
}


class Encoded(NamedTuple):
    data: Any
    attributes: dict[str, Any]
    is_tensor: bool = False
    is_blank: bool = False
    options: dict[str, Any] | None = None  # Those of another tool's array, which this replaces.


class Column(NamedTuple):
    """Non-tensor data whose rows can be read and written apart. `foreign` is another tool's."""

    shape: tuple[int, ...]
    foreign: bool = False


class Arrays(Medium):
    root: Any
    options: dict[str, Any]  # For the library, when it creates an array.
    _odd_names: Mapping[str, str] = MappingProxyType({})

    def keys_of(self, names: Iterable[str]) -> list[str]:
        """The keys for a group's names. Another tool may use a name that `name` would escape."""
        keys = {key_of(name): name for name in names}
        odd = {k: n for k, n in keys.items() if n != self.name(k) and not self.reserved.search(n)}
        if odd:
            self._odd_names = {**self._odd_names, **odd}
        return sorted(keys)

    def name(self, key: str) -> str:
        return self._odd_names.get(key) or super().name(key)

    def holding(self, writing: bool) -> contextlib.AbstractContextManager[None]:
        """A block whose reads, or reads and writes, other processes see as one step."""
        return contextlib.nullcontext()

    def replaced(self) -> ReplacedError:
        return ReplacedError(f"Another save has replaced {self.where}. Open it again.")

    def column(self, path: Path) -> Column | None:
        raise NotImplementedError

    def read_cells(self, path: Path, rows: Rows) -> Any:
        """Rows of a column: nested lists, or of a foreign one an array."""
        raise NotImplementedError

    def write_cells(self, path: Path, rows: Rows, cells: list[Any], shape: tuple[int, ...]) -> bool:
        """Overwrite rows of a column, which have that shape. False if it cannot hold the cells."""
        raise NotImplementedError

    def read_rows(self, array: Any, rows: Rows) -> Any:
        return array[... if rows is None else rows]

    def find(self, path: Path) -> Any:
        """The library's group or array, or None."""
        raise NotImplementedError

    def holds_objects(self, array: Any) -> bool:
        """Whether an array of numbers stands for non-tensor data."""
        raise NotImplementedError

    def encode_object(self, boxed: Boxed) -> tuple[Any, dict[str, Any]]:
        raise NotImplementedError

    def sort_of(self, item: Any) -> Leaf | Sort | None:
        if item is None:
            return None
        if not hasattr(item, "dtype"):
            return Sort.GROUP
        dtype = _DTYPES.get(item.dtype.str[1:])
        if dtype is None or getattr(item, "shape", None) is None or self.holds_objects(item):
            return Sort.OBJECT
        return Leaf(Size(item.shape), dtype, UNBATCHED in item.attrs)

    def layout(self, path: Path) -> Layout | None:
        with self.decoding(path):
            fields = self.find(path).attrs.get(LAYOUT)
            return None if fields is None else Layout.from_json(fields)

    def read(self, wanted: list[tuple[Path, Leaf, Rows]]) -> list[Tensor]:
        tensors = []
        for path, _, rows in wanted:
            with self.decoding(path):
                array = np.asarray(self.read_rows(self.find(path), rows))
            native = array.dtype.newbyteorder("=")
            tensors.append(torch.from_numpy(np.require(array, native, ["C", "W"])))
        return tensors

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Encoded:
        if isinstance(value, Boxed):
            data, attributes = self.encode_object(value)
            stack = {} if value.shape is None else {STACK: list(value.shape)}
            return Encoded(data, attributes | stack)
        if value.dtype not in _DTYPES.values():
            raise TypeError(f"NumPy has no dtype for {value.dtype}. Cast it, or use memmap()")
        attributes = {UNBATCHED: True} if unbatched else {}
        return Encoded(value.numpy(force=True), attributes, True, is_blank(value))


def stack_shape(array: Any) -> tuple[int, ...] | None:
    shape = array.attrs.get(STACK)
    return None if shape is None else tuple(map(int, shape))


def flat(rows: Any, depth: int) -> list[Any]:
    """The items that lie `depth` levels down in nested lists."""
    cells = [rows]
    for _ in range(depth):
        cells = [cell for row in cells for cell in row]
    return cells


def nested(cells: list[Any], shape: tuple[int, ...]) -> Any:
    """The inverse of `flat`."""
    return np.fromiter(cells, object, len(cells)).reshape(shape).tolist()


def is_text(value: Any) -> bool:
    """Whether a string of either format can hold it. Those are UTF-8, and a NUL may end them."""
    return type(value) in (str, np.str_) and not re.search("[\0\ud800-\udfff]", value)


def losslessly(cells: list[Any], dtype: np.dtype[Any]) -> Any:
    """NumPy scalars as an array of a dtype that is not for text, or None if one does not fit."""
    fits = all(isinstance(cell, np.generic) and np.can_cast(cell.dtype, dtype) for cell in cells)
    return np.array(cells, dtype) if fits and dtype.kind != "O" else None


def positions_of(rows: slice | np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    return np.arange(rows.start, rows.stop, rows.step) if isinstance(rows, slice) else rows
