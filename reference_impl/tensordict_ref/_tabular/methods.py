"""This topic's methods, as one base class."""

from __future__ import annotations

from typing import Any

from .._conversion.methods import constructor
from .._shape.methods import ShapeMethods
from . import readers
from .columns import flat_columns
from .csv_files import write_csv
from .frames import as_frame
from .json_files import write_json
from .mds import write_mds
from .parquet import write_parquet


class TabularMethods(ShapeMethods):
    from_pandas = constructor(readers.from_pandas)
    from_csv = constructor(readers.from_csv)
    from_json = constructor(readers.from_json)
    from_parquet = constructor(readers.from_parquet)

    def to_pandas(self, *, separator: str | None = None) -> Any:
        """Return a pandas DataFrame with one column for each leaf."""
        return as_frame(flat_columns(self, separator))

    def to_csv(self, path: Any, *, separator: str | None = None, **kwargs: Any) -> None:
        """Write a CSV file with one column for each leaf."""
        write_csv(flat_columns(self, separator), path, kwargs)

    def to_json(
        self, path: Any, *, separator: str | None = None, lines: bool = False, **kwargs: Any
    ) -> None:
        """Write a JSON file with one record for each row."""
        write_json(flat_columns(self, separator), path, lines, kwargs)

    def to_parquet(self, path: Any, *, separator: str | None = None, **kwargs: Any) -> None:
        """Write a Parquet file with one column for each leaf."""
        write_parquet(flat_columns(self, separator), path, kwargs)

    def to_mds(
        self,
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
