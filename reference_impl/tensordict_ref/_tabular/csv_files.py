"""CSV files. pandas parses them, once the layout is known and checked."""

from __future__ import annotations

import io
from typing import Any

import numpy as np

from . import csv_values
from .columns import Columns
from .csv_layout import Table, declared_delimiter, find_table, likely_delimiter
from .files import name_of, read_text, writing
from .frames import as_frame, frame_columns
from .libraries import optional, release, require
from .parquet import table_columns

# With one of these the caller says what the rows are, and pandas gets the text as it is.
_ROW_OPTIONS = frozenset(
    [
        "comment",
        "dialect",
        "doublequote",
        "escapechar",
        "header",
        "index_col",
        "lineterminator",
        "names",
        "on_bad_lines",
        "parse_options",
        "quotechar",
        "quoting",
        "read_options",
        "skipfooter",
        "skipinitialspace",
        "skiprows",
    ]
)
_DELIMITER_OPTIONS = frozenset(["sep", "delimiter", "dialect", "delim_whitespace", "parse_options"])
_MISSING_OPTIONS = frozenset(["na_values", "keep_default_na", "na_filter"])


def read_csv(path: Any, options: dict[str, Any]) -> Columns:
    pandas = optional("pandas")
    if pandas is None and optional("pyarrow") is None:
        require("pandas")
    if options.keys() & {"chunksize", "iterator"}:
        raise TypeError("from_csv reads one table. Pass each chunk of pandas to from_pandas.")
    declared, text = declared_delimiter(read_text(path, options))
    inferred = not options.keys() & _DELIMITER_OPTIONS
    if inferred:
        options["sep"] = declared or likely_delimiter(text)
    delimiter = options.get("delimiter") or options.get("sep") or ""
    table = None
    if len(delimiter) == 1 and not options.keys() & _ROW_OPTIONS:
        keep_empty = not options.get("skip_blank_lines", True)
        table = find_table(text, delimiter, keep_empty, options.get("nrows"))
        text, options["skipinitialspace"] = table.text, table.spaced
    if pandas is None:
        return _read_with_arrow(text, delimiter, options)
    frame = _read_frame(text, options, table, name_of(path), inferred and delimiter == ";")
    return frame_columns(frame), len(frame)


def _read_with_arrow(text: str, delimiter: str, options: dict[str, Any]) -> Columns:
    csv = require("pyarrow.csv")
    options = {
        key: value for key, value in options.items() if key not in ("sep", "skipinitialspace")
    }
    layout = csv.ParseOptions(delimiter=delimiter or ",", newlines_in_values=True)
    options.setdefault("parse_options", layout)
    table = csv.read_csv(io.BytesIO(text.encode()), **options)
    return table_columns(table), table.num_rows


def _read_frame(
    text: str, options: dict[str, Any], table: Table | None, source: str, doubt_points: bool
) -> Any:
    pandas = require("pandas")
    delimiter = options.get("delimiter") or options.get("sep") or ""
    defaults: dict[str, Any] = {}
    if len(delimiter) == 1 and options.get("engine", "c") == "c" and not options.get("skipfooter"):
        defaults["low_memory"] = False  # Otherwise the type of a long column may change midway.
        if release(pandas) < (3, 1):
            defaults["float_precision"] = "round_trip"  # Otherwise the last digit may be wrong.

    def parse(**more: Any) -> Any:
        buffer = io.StringIO(text, newline=None if "\n" not in text else "")
        return pandas.read_csv(buffer, **defaults | options | more).reset_index(drop=True)

    def locate(row: int) -> str:
        return f"line {table.lines[row]}" if table else f"row {row}"

    frame = parse()
    free = [name for name in frame if name not in (options.get("converters") or ())]
    if options.get("converters") and not set(options["converters"]) <= set(frame):
        free = []  # The converters go by position.
    if not options.keys() & {"decimal", "thousands"} and delimiter != ",":
        names = [name for name in free if frame[name].dtype.kind in "fO"]
        csv_values.read_local_numbers(frame, parse(dtype=str)[names], doubt_points, locate)
    words = [name for name in free if csv_values.is_text(frame[name])]
    if table:
        csv_values.check_text_columns(frame, words, source, locate)
        _check_empty_rows(frame, table, options)
    gapped = [name for name in words if frame[name].hasnans]
    if gapped and not options.keys() & _MISSING_OPTIONS:
        # Among words, NA and None are words.
        frame[gapped] = parse(keep_default_na=False, na_values=["", "nan"])[gapped]
    if rounded := [name for name in free if csv_values.may_be_rounded(frame[name])]:
        csv_values.restore_integers(frame, parse(dtype=str)[rounded])
    return frame


def _check_empty_rows(frame: Any, table: Table, options: dict[str, Any]) -> None:
    """A row of empty fields is a spacer if the table has integers or booleans, which lack NaN."""
    if table.dropped is None or "skip_blank_lines" in options:
        return
    if not any(dtype.kind in "iub" for dtype in frame.dtypes):
        raise ValueError(
            f"line {table.dropped} has only empty fields, so it is a blank row or a row of missing "
            "values. Pass skip_blank_lines=True to leave such rows out, or False to keep them."
        )


def write_csv(columns: dict[str, Any], path: Any, options: dict[str, Any]) -> None:
    for name, values in columns.items():
        if isinstance(values, list) and any(isinstance(cell, np.ndarray) for cell in values):
            raise ValueError(
                f"{name!r} holds an array in each row, which no CSV cell can. If it is a column of "
                f"text that was read whole, set td[{name!r}] = list(td[{name!r}]) after reading."
            )
    frame = as_frame(columns)
    defaults: dict[str, Any] = {"index": False}
    if len(columns) > 1 and frame.isna().all(axis=1).any():
        defaults["na_rep"] = "nan"  # A row of empty fields would pass for a blank one.
    with writing(path, options.get("mode", "w")) as target:
        frame.to_csv(target, **defaults | options)
