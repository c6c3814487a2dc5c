"""The functions that read a table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._core import builtin
from ..._core.batch import check_batch_options, with_batch_size
from ..._io.tables.columns import Device, assemble
from ..._io.tables.csv_files import read_csv
from ..._io.tables.files import blaming
from ..._io.tables.frames import frame_columns
from ..._io.tables.json_files import read_json
from ..._io.tables.libraries import require
from ..._io.tables.parquet import read_parquet


def from_pandas(
    dataframe: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
    separator: str | None = None,
    dtype: torch.dtype | None = None,
) -> builtin.TensorDict:
    """Build a tensordict with one entry for each column of a pandas DataFrame."""
    check_batch_options(auto_batch_size, batch_size)
    if not isinstance(dataframe, require("pandas").DataFrame):
        raise TypeError(f"Expected a DataFrame, and got a {type(dataframe).__name__}.")
    table = frame_columns(dataframe), len(dataframe)
    result = assemble(table, batch_size, device, separator, dtype)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def from_csv(
    path: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
    separator: str | None = None,
    dtype: torch.dtype | None = None,
    **kwargs: Any,
) -> builtin.TensorDict:
    """Read a CSV file into a tensordict with one entry for each column."""
    check_batch_options(auto_batch_size, batch_size)
    with blaming(path):
        result = assemble(read_csv(path, kwargs), batch_size, device, separator, dtype)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def from_json(
    path: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
    separator: str | None = None,
    dtype: torch.dtype | None = None,
    lines: bool = False,
    **kwargs: Any,
) -> builtin.TensorDict:
    """Read a JSON file of records into a tensordict with one entry for each field."""
    check_batch_options(auto_batch_size, batch_size)
    with blaming(path):
        result = assemble(read_json(path, lines, kwargs), batch_size, device, separator, dtype)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def from_parquet(
    path: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
    separator: str | None = None,
    dtype: torch.dtype | None = None,
    columns: list[str] | None = None,
    **kwargs: Any,
) -> builtin.TensorDict:
    """Read a Parquet file into a tensordict with one entry for each column."""
    check_batch_options(auto_batch_size, batch_size)
    with blaming(path):
        result = assemble(read_parquet(path, columns, kwargs), batch_size, device, separator, dtype)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)
