"""What HDF5 and zarr have in common: groups of NumPy arrays, each with attributes."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Size, Tensor

from .._core.keys import Path
from .medium import Boxed, Layout, Leaf, Medium, Rows, Sort, is_blank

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


class Arrays(Medium):
    root: Any
    options: dict[str, Any]  # For the library, when it creates an array.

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
                array = np.asarray(self.find(path)[... if rows is None else rows])
            native = array.dtype.newbyteorder("=")
            tensors.append(torch.from_numpy(np.require(array, native, ["C", "W"])))
        return tensors

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        self.find(path)[... if rows is None else rows] = block.numpy(force=True)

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
