"""A tensordict as named columns, and the reverse."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.dims import as_size
from ..._core.keys import Path, as_key
from ..._core.leaves import is_tensorclass
from ..._core.node import BatchExempt, Node
from ..._core.stacks import exclusive_keys
from ..._core.values import check_depth

Device = torch.device | str | int | None
# The named columns, each a NumPy array, non-tensor data or `Uncast`; and the number of rows.
# A tensor takes over the memory of a writable array, and copies any other.
Columns = tuple[Iterable[tuple[str, Any]], int]
# Beyond this, a float64 no longer holds every integer.
EXACT_INTEGERS = 2**53


class Uncast:
    """A column that `dtype` leaves alone."""

    def __init__(self, values: Any) -> None:
        self.values = values


def per_row(values: Iterable[Any]) -> Any:
    """Non-tensor data with one of `values` in each row."""
    is_objects = isinstance(values, np.ndarray) and values.dtype.kind == "O"
    return builtin.NonTensorStack._of_column(values.tolist() if is_objects else list(values))  # type: ignore[attr-defined]


def nanoseconds(name: str, times: np.ndarray) -> Uncast:
    try:
        converted = times.astype("datetime64[ns]")
        fits = np.array_equal(converted.astype(times.dtype), times, equal_nan=True)
    except OverflowError:  # NumPy before 2.5 wraps around instead.
        fits = False
    if not fits:
        raise ValueError(
            f"The column {name!r} has a time outside the years 1678 to 2261, which int64 "
            "nanoseconds cannot hold."
        )
    return Uncast(torch.from_numpy(converted.view(np.int64)))


def _cast(name: str, column: np.ndarray, dtype: torch.dtype | None) -> Tensor:
    values = torch.from_numpy(np.require(column, column.dtype.newbyteorder("="), ["C", "A", "W"]))
    if dtype is None:
        return values
    has_nan = dtype.is_floating_point or dtype.is_complex
    if not has_nan and values.is_floating_point() and values.isnan().any():
        row = int(values.isnan().nonzero()[0])
        raise ValueError(f"The column {name!r} has no value in row {row}, and {dtype} has no NaN.")
    return values.to(dtype)


def nested(items: Iterable[tuple[str, Any]], separator: str | None) -> dict[str, Any]:
    """Nested dicts of values that are no dicts, with each name split at `separator`."""
    root: dict[str, Any] = {}
    for name, value in items:
        *branches, last = [name] if separator is None else name.split(separator)
        check_depth(name, len(branches))
        level = root
        for part in branches:
            level = level.setdefault(part, {})
            if not isinstance(level, dict):
                break
        if not isinstance(level, dict) or last in level:
            raise ValueError(
                f"The name {name!r} repeats another one, or one of them is a prefix of the other."
            )
        level[last] = value
    return root


def assemble(
    table: Columns,
    batch_size: Sequence[int] | None,
    device: Device,
    separator: str | None,
    dtype: torch.dtype | None,
) -> Any:
    """A tensordict with an entry for each column."""
    columns, rows = table
    size = as_size([rows] if batch_size is None else batch_size)
    device = None if device is None else torch.device(device)

    def entry(name: str, column: Any) -> Any:
        if not isinstance(column, np.ndarray):
            return column.values if isinstance(column, Uncast) else column
        return _cast(name, column, dtype) if column.dtype.kind in "biufc" else per_row(column)

    entries = nested(((name, entry(name, column)) for name, column in columns), separator)
    return builtin.TensorDict(entries, size, device)


def objects(value: Any, rows: int) -> list[Any]:
    """The value of non-tensor data in each row."""
    return value.tolist() if value._batch_size else [value._object] * rows


def as_array(tensor: Tensor) -> np.ndarray:
    """A tensor's values on the CPU. Floats that NumPy lacks widen to float32, which holds them."""
    if tensor.is_floating_point() and tensor.dtype not in (torch.half, torch.float, torch.double):
        tensor = tensor.float()
    return tensor.numpy(force=True)


def whole_items(node: Any, path: Path) -> Iterable[tuple[str, Any]]:
    """The entries of a node, provided that each has a value for each row."""
    if uneven := exclusive_keys(node):
        raise ValueError(
            f"Only some rows have {as_key((*path, min(uneven)))!r}, so it makes no column."
        )
    items = list(node._items())
    for key, value in items:
        if isinstance(value, BatchExempt):
            raise ValueError(f"{as_key((*path, key))!r} is unbatched, so it makes no column.")
    return items


def _is_column(value: Any) -> bool:
    if isinstance(value, Tensor):
        return value.ndim == 1 and not value.is_nested
    if value._is_non_tensor:
        return True
    inner = [item for _, item in value._items()]
    return bool(inner) and all(map(_is_column, inner))


def _leaves(node: Any, path: Path, separator: str | None) -> Iterable[tuple[Path, Any]]:
    for key, value in whole_items(node, path):
        where = (*path, key)
        if isinstance(value, Tensor):
            if not _is_column(value):
                raise ValueError(
                    f"{as_key(where)!r} has {value.ndim} dimensions, and a column needs 1."
                )
            yield where, value
        elif value._is_non_tensor or (
            is_tensorclass(value) and (separator is None or not _is_column(value))
        ):
            yield where, value
        elif separator is None:
            raise ValueError(
                f"{key!r} is a nested tensordict. Pass a separator, such as separator='.', to "
                "name its columns."
            )
        else:
            yield from _leaves(value, where, separator)


def flat_columns(td: Any, separator: str | None) -> dict[str, Any]:
    """For each leaf, its name and a NumPy array or a list with its value in each row."""
    leaves = list(_leaves(td, (), separator))
    lengths = (v.shape[0] for _, v in leaves if isinstance(v, Tensor) or v._batch_size)
    rows = td._batch_size[0] if td._batch_size else next(lengths, 1)
    columns: dict[str, Any] = {}
    for path, value in leaves:
        name = (separator or "").join(path)
        if name in columns:
            raise ValueError(f"Two entries make the column {name!r}. Choose another separator.")
        if not isinstance(value, Node):
            columns[name] = as_array(value)
        else:
            columns[name] = objects(value, rows) if value._is_non_tensor else list(value.unbind(0))  # type: ignore[attr-defined]
        if len(columns[name]) != rows:
            raise ValueError(f"{name!r} has {len(columns[name])} rows, and the others {rows}.")
    return columns


def listed(values: Any) -> list[Any]:
    return values.tolist() if isinstance(values, np.ndarray) else values


def object_array(values: Sequence[Any]) -> np.ndarray:
    """A 1-D array of the values, even if they are sequences."""
    return np.fromiter(values, dtype=object, count=len(values))
