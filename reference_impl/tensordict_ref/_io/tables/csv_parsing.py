"""CSV text as a DataFrame."""

from __future__ import annotations

import io
from typing import Any

from .libraries import release, require


def parse(data: bytes, options: dict[str, Any]) -> Any:
    pandas = require("pandas")
    try:
        return pandas.read_csv(io.BytesIO(data), **options).reset_index(drop=True)
    except pandas.errors.ParserError as error:
        if "Expected" not in str(error):
            raise
        raise ValueError(
            f"{str(error).strip()}. Pass skiprows= if there is a title above the header, sep= for "
            "another delimiter, index_col=0 for row labels, or index_col=False for "
            "delimiters at the ends of rows. Text that holds the delimiter needs quotes."
        ) from error


def delimiter(options: dict[str, Any]) -> str | None:
    """The character between fields, unless the caller has described it in another way."""
    given = options.get("delimiter") or options.get("sep", ",")
    return given if given and len(given) == 1 and "delim_whitespace" not in options else None


def read_frame(data: bytes, options: dict[str, Any]) -> Any:
    exact: dict[str, Any] = {}
    if delimiter(options) and options.get("engine", "c") == "c":
        exact["low_memory"] = False  # Otherwise the type of a long column may change midway.
        if release(require("pandas")) < (3, 1):
            exact["float_precision"] = "round_trip"  # Otherwise the last digit may be wrong.
    return parse(data, options if options.get("skipfooter") else exact | options)
