"""Conversions to and from Arrow tables."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.keys import Key, Path, as_key, as_path
from ..._core.node import Node
from ..._core.values import check_depth
from ..._io.tables.arrow import arrow_array, is_dense, is_list, is_number, tensor_array
from ..._io.tables.columns import Device, objects, per_row, whole_items
from ..._io.tables.libraries import require


def _valid(array: Any) -> Tensor:
    return torch.from_numpy(array.is_valid().to_numpy(zero_copy_only=False))


def _lacks_bitmap(kind: Any) -> bool:
    """Whether an array of this type leaves its nulls to its children, and counts none itself."""
    pa = require("pyarrow")
    if isinstance(kind, pa.BaseExtensionType):
        return _lacks_bitmap(kind.storage_type)
    return pa.types.is_union(kind) or pa.types.is_run_end_encoded(kind)


def _field(struct: Any, number: int) -> Any:
    """A field that is null wherever the struct is, as an array or a list of objects."""
    if not struct.null_count:
        return struct.field(number)
    if not _lacks_bitmap(struct.type[number].type):
        return require("pyarrow.compute").struct_field(struct, [number])
    # For these, Arrow would keep the values under the nulls, or end the process.
    rows = zip(struct.field(number).to_pylist(), _valid(struct).tolist())
    return [value if is_valid else None for value, is_valid in rows]


def _has_nulls(array: Any) -> bool:
    pa, kind = require("pyarrow"), array.type
    if _lacks_bitmap(kind):
        return False
    if array.null_count:
        return True
    if isinstance(kind, pa.BaseExtensionType):
        return _has_nulls(array.storage)
    if pa.types.is_dictionary(kind):
        return _has_nulls(array.dictionary.take(array.indices))
    if pa.types.is_struct(kind):
        return any(map(_has_nulls, array.flatten()))
    if pa.types.is_map(kind):
        array = array.cast(pa.list_(pa.struct([kind.key_field, kind.item_field])))
    return pa.types.is_nested(kind) and _has_nulls(array.flatten())


@dataclasses.dataclass
class _Reader:
    copy: bool | None
    nulls: str
    masks: dict[Path, Tensor] = dataclasses.field(default_factory=dict)

    def entries(self, fields: Iterable[tuple[str, Any]], path: Path) -> dict[str, Any]:
        check_depth(path, len(path))
        entries = {}
        for name, array in fields:
            if name in entries:
                raise ValueError(f"Two columns have the name {as_key((*path, name))!r}.")
            entries[name] = self.entry(array, (*path, name))
        return entries

    def entry(self, array: Any, path: Path) -> Any:
        if isinstance(array, list):
            return self.objects(array, path)
        kind = array.type
        if require("pyarrow").types.is_struct(kind):
            if self.nulls == "raise" and array.null_count:
                self.refuse_nulls(array, path)
            return self.entries(((x.name, _field(array, n)) for n, x in enumerate(kind)), path)
        if self.nulls == "raise":
            self.refuse_nulls(array, path)
        elif self.nulls == "mask" and array.null_count:
            self.masks[path] = _valid(array)
        if is_dense(kind):
            return self.dense(array)
        if is_list(kind) and is_dense(kind.value_type):
            lengths = array.value_lengths().fill_null(0).to_numpy()
            offsets = torch.from_numpy(np.concatenate([[0], lengths.cumsum()]))
            return torch.nested.nested_tensor_from_jagged(self.dense(array.flatten()), offsets)
        return self.objects(array.to_pylist(), path)

    def objects(self, values: list[Any], path: Path) -> Any:
        if self.nulls == "mask" and not all(valid := [value is not None for value in values]):
            self.masks[path] = torch.from_numpy(np.array(valid))
        return per_row(values)

    def refuse_nulls(self, array: Any, path: Path) -> None:
        if _has_nulls(array):
            raise ValueError(
                f"The column {as_key(path)!r} has nulls. Pass nulls='fill' or nulls='mask'."
            )

    def dense(self, array: Any) -> Tensor:
        pa, kind, rows = require("pyarrow"), array.type, len(array)
        if isinstance(kind, pa.FixedShapeTensorType):
            order = kind.permutation or range(len(kind.shape))
            stored = self.dense(array.storage).view(rows, *kind.shape)
            return stored.permute(0, *(dim + 1 for dim in order))
        if is_number(kind):
            return self.numbers(array)
        size = kind.list_size
        flat = self.dense(array.values.slice(array.offset * size, rows * size))
        values = flat.unflatten(0, (rows, size))
        if not array.null_count:
            return values
        valid = _valid(array).view(rows, *[1] * (values.ndim - 1))
        return torch.where(valid, values, values.new_full((), _filler(values.is_floating_point())))

    def numbers(self, array: Any) -> Tensor:
        types = require("pyarrow").types
        if array.null_count:
            present = array.drop_null().to_numpy(zero_copy_only=False)
            values = np.full(len(array), _filler(types.is_floating(array.type)), present.dtype)
            values[_valid(array).numpy()] = present
            return torch.from_numpy(values)
        if types.is_boolean(array.type) or not len(array):
            return torch.from_numpy(array.to_numpy(zero_copy_only=False).copy())
        view = torch.from_dlpack(array)
        must_copy = not array.buffers()[1].is_mutable if self.copy is None else self.copy
        return view.clone() if must_copy else view


def _filler(is_float: bool) -> float:
    return math.nan if is_float else 0


def from_arrow(
    table: Any,
    *,
    copy: bool | None = None,
    nulls: Literal["raise", "fill", "mask"] = "raise",
    mask_key: Key | None = None,
    device: Device = None,
) -> builtin.TensorDict:
    """Build a tensordict whose entries share memory with the columns of an Arrow table."""
    pa = require("pyarrow")
    if nulls not in ("raise", "fill", "mask"):
        raise ValueError(f"nulls is 'raise', 'fill' or 'mask', and not {nulls!r}.")
    if mask_key is not None and nulls != "mask":
        raise ValueError("mask_key needs nulls='mask'.")
    masks = as_path("_mask" if mask_key is None else mask_key)
    table = table if isinstance(table, pa.Table) else pa.table(table)
    if nulls == "mask" and masks[0] in table.column_names:
        raise ValueError(f"The table has a column {masks[0]!r}. Pass another mask_key.")
    arrays = (c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table.columns)
    reader = _Reader(copy, nulls)
    entries = reader.entries(zip(table.column_names, arrays), ())
    result = builtin.TensorDict(entries, [table.num_rows], device)
    for path, mask in reader.masks.items():
        result.set((*masks, *path), mask)
    return result


def _arrays(node: Any, path: Path) -> dict[str, Any]:
    pa, rows, arrays = require("pyarrow"), node._batch_size[0], {}
    for name, value in whole_items(node, path):
        key = as_key((*path, name))
        if isinstance(value, Tensor):
            arrays[name] = tensor_array(key, value)
        elif value._is_non_tensor:
            arrays[name] = arrow_array(key, objects(value, rows))
        elif fields := _arrays(value, (*path, name)):
            arrays[name] = pa.StructArray.from_arrays(list(fields.values()), list(fields))
        else:
            arrays[name] = pa.array([{}] * rows, pa.struct([]))
    return arrays


def to_arrow(td: Any) -> Any:
    """Return an Arrow table whose columns share memory with the entries of a tensordict."""
    pa = require("pyarrow")
    if not isinstance(td, Node):
        raise TypeError(f"Expected a tensordict, and got a {type(td).__name__}.")
    if len(td._batch_size) != 1:
        raise ValueError(
            f"A table has one batch dimension, and the batch size is {list(td._batch_size)}. "
            "Call reshape(-1) first."
        )
    return pa.table(_arrays(td, ()))
