"""CSV files, which pandas parses."""

from __future__ import annotations

import io
from typing import Any

import numpy as np

from . import csv_checks
from .columns import EXACT_INTEGERS, Columns
from .csv_arrow import read_with_arrow
from .csv_parsing import read_frame
from .files import name_of, read_text, writing
from .frames import as_frame, frame_columns
from .libraries import optional, require


def read_csv(path: Any, options: dict[str, Any]) -> Columns:
    if options.keys() & {"chunksize", "iterator"}:
        raise TypeError("from_csv reads one table. Pass each chunk of pandas to from_pandas.")
    if optional("pandas") is None and optional("pyarrow.csv"):
        return read_with_arrow(path, options)
    require("pandas")
    data = read_text(path, options).encode()
    options.pop("memory_map", None)  # The file has been read.
    csv_checks.check_header(data, options)
    whole = read_frame(data, options)
    frame = csv_checks.named_columns(whole, options)
    if blank := csv_checks.check_rows(data, frame, whole.shape[1], options):
        lines = enumerate(io.StringIO(data.decode(), newline=""), 1)
        data = "".join(line for number, line in lines if number not in blank).encode()
        frame = read_frame(data, options)[frame.columns]
    if names := _inferred(frame, options):
        _keep_values(frame, names, data, options)
        csv_checks.check_numbers(frame[names], data, options, name_of(path))
    return frame_columns(frame, is_ours=True), len(frame)


def _inferred(frame: Any, options: dict[str, Any]) -> list[Any]:
    """The columns whose type the caller has left to pandas."""
    converted = set(options.get("converters") or ())
    by_position = not converted <= set(frame)
    return [] if by_position else [name for name in frame if name not in converted]


def _keep_values(frame: Any, names: list[Any], data: bytes, options: dict[str, Any]) -> None:
    """Read again the columns in which pandas changes values by default."""
    gapped = [name for name in names if frame[name].hasnans]
    words = [name for name in gapped if csv_checks.is_text(frame[name])]
    if words and not options.keys() & {"na_values", "keep_default_na", "na_filter"}:
        # Among words, NA and None are words.
        literal = {"keep_default_na": False, "na_values": ["", "nan"]}
        frame[words] = read_frame(data, options | literal)[words]
    floats = [name for name in gapped if frame[name].dtype.kind == "f"]
    if large := [name for name in floats if frame[name].abs().max() >= EXACT_INTEGERS]:
        # A gap turns integers into floats, which round the large ones.
        frame[large] = read_frame(data, options | {"dtype_backend": "numpy_nullable"})[large]


def write_csv(columns: dict[str, Any], path: Any, options: dict[str, Any]) -> None:
    for name, values in columns.items():
        if isinstance(values, list) and np.ndarray in set(map(type, values)):
            raise ValueError(f"{name!r} holds an array in a row, which no CSV cell can.")
    frame = as_frame(columns)
    defaults: dict[str, Any] = {"index": False}
    if len(columns) > 1 and frame.isna().all(axis=1).any():
        defaults["na_rep"] = "nan"  # A row of empty fields would pass for a blank one.
    with writing(path, options.get("mode", "w")) as target:
        frame.to_csv(target, **defaults | options)
