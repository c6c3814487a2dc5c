"""The methods that write a table."""

from __future__ import annotations

from typing import Any

from ..._core.builtin import T
from ..._io.tables.columns import flat_columns
from ..._io.tables.csv_files import write_csv
from ..._io.tables.frames import as_frame
from ..._io.tables.json_writing import write_json
from ..._io.tables.mds import write_mds
from ..._io.tables.parquet import write_parquet


def to_pandas(self: T, *, separator: str | None = None) -> Any:
    """Return a pandas DataFrame with one column for each leaf."""
    return as_frame(flat_columns(self, separator))


def to_csv(self: T, path: Any, *, separator: str | None = None, **kwargs: Any) -> None:
    """Write a CSV file with one column for each leaf."""
    write_csv(flat_columns(self, separator), path, kwargs)


def to_json(
    self: T, path: Any, *, separator: str | None = None, lines: bool = False, **kwargs: Any
) -> None:
    """Write a JSON file with one record for each row."""
    write_json(flat_columns(self, separator), path, lines, kwargs)


def to_parquet(self: T, path: Any, *, separator: str | None = None, **kwargs: Any) -> None:
    """Write a Parquet file with one column for each leaf."""
    write_parquet(flat_columns(self, separator), path, kwargs)


def to_mds(
    self: T,
    *,
    columns: dict[str, str] | None = None,
    out: str | tuple[str, str],
    keep_local: bool = False,
    compression: str | None = None,
    hashes: list[str] | None = None,
    size_limit: int | str | None = 1 << 26,
    writer: Any = None,
    finish_writer: bool | None = None,
    **kwargs: Any,
) -> None:
    """Write a MosaicML Streaming dataset with one sample for each row."""
    kwargs.update(out=out, keep_local=keep_local, compression=compression, hashes=hashes)
    write_mds(self, columns, writer, finish_writer, kwargs | {"size_limit": size_limit})
