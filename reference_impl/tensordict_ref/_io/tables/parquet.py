"""Parquet files."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from .arrow import arrow_array, is_number
from .columns import EXACT_INTEGERS, Columns, Uncast, nanoseconds, per_row
from .files import writing
from .frames import as_frame, frame_columns
from .libraries import optional, require


def table_columns(table: Any) -> Iterator[tuple[str, Any]]:
    """The columns of an Arrow table, converted much as those of a DataFrame are."""
    for name, column in zip(table.column_names, table.columns):
        yield name, _column(name, column.combine_chunks())


def _column(name: str, array: Any) -> Any:
    types, kind = require("pyarrow").types, array.type
    if types.is_timestamp(kind):
        return nanoseconds(name, array.to_numpy(zero_copy_only=False))
    if is_number(kind):
        values = array.to_numpy(zero_copy_only=False)
        may_be_rounded = types.is_integer(kind) and array.null_count
        if not (may_be_rounded and (abs(values) >= EXACT_INTEGERS).any()):
            return values
    is_list = types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind)
    if is_list and is_number(kind.value_type) and not array.null_count + array.flatten().null_count:
        flat = torch.from_numpy(array.flatten().to_numpy(zero_copy_only=False).copy())
        lengths = array.value_lengths().to_pylist()
        if len(set(lengths)) == 1:
            return Uncast(flat.view(len(array), lengths[0]))
        return per_row(flat.split(lengths) if lengths else [])
    return per_row(array.to_pylist())


def _library() -> Any:
    """`pyarrow.parquet`, or None if pandas has another engine to use in its place."""
    parquet = optional("pyarrow.parquet")
    return parquet if parquet or optional("fastparquet") else require("pyarrow.parquet")


def read_parquet(path: Any, columns: list[str] | None, options: dict[str, Any]) -> Columns:
    parquet = _library()
    if parquet is None:
        frame = require("pandas").read_parquet(path, columns=columns, **options)
        return frame_columns(frame), len(frame)
    table = parquet.read_table(
        path, columns=columns, **{"page_checksum_verification": True} | options
    )
    return table_columns(table), table.num_rows


def write_parquet(columns: dict[str, Any], path: Any, options: dict[str, Any]) -> None:
    parquet = _library()
    elsewhere = options.get("filesystem") is not None
    with contextlib.nullcontext(path) if elsewhere else writing(path) as target:
        if parquet is None:
            as_frame(columns).to_parquet(target, **{"index": False} | options)
        else:
            arrays = {name: arrow_array(name, values) for name, values in columns.items()}
            table = require("pyarrow").table(arrays)
            parquet.write_table(table, target, **{"write_page_checksum": True} | options)
