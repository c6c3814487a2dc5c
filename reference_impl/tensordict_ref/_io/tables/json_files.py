"""Reading JSON files of records."""

from __future__ import annotations

import contextlib
import io
import json
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np

from .columns import EXACT_INTEGERS, Columns, per_row
from .files import read_text
from .frames import frame_columns
from .json_parsing import array_batches, is_array, line_batches, parsed, record
from .libraries import require

# The values of each field, and the number of rows.
_Table = tuple[dict[str, list[Any]], int]

_DATE_OPTIONS = ("convert_dates", "keep_default_dates", "date_unit")
# The options of pandas that change nothing here: digits and names always stay as they are.
_MOOT = {"precise_float": (True, False), "convert_axes": (None, False), "typ": ("frame",)}


def _by_field(batches: Iterable[list[Any]]) -> _Table:
    """The columns of records. The fields of an array, or of a lone value, are its positions."""
    columns: dict[str, list[Any]] = {}
    types: list[type] = []
    for records in batches:
        rows = len(types)
        types += map(type, records)
        if types[rows:] != [dict] * len(records):
            arrays = (row if isinstance(row, list) else [row] for row in records)
            records = [{str(place): cell for place, cell in enumerate(row)} for row in arrays]
        if set().union(*records) - columns.keys():
            names = dict.fromkeys(chain.from_iterable(records))
            columns |= {name: [None] * rows for name in names if name not in columns}
        for name, values in columns.items():
            values.extend(map(dict.get, records, repeat(name)))
    if 0 < types.count(dict) < len(types):
        item = [kind is dict for kind in types].index(False)
        raise ValueError(f"item {item} is not a record, as the others are.")
    return columns, len(types)


def _by_column(data: Any) -> dict[str, list[Any]]:
    """The columns of one object, each an array or, as pandas writes them, an object of rows."""
    values: list[Any] = list(data.values()) if isinstance(data, dict) else [None]
    if values and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        return {name: [rows[label] for label in values[0]] for name, rows in data.items()}
    for name, value in data.items() if isinstance(data, dict) else ():
        if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
            raise ValueError(
                f"its records are inside the field {name!r}. Load it with json.load, and pass "
                "pandas.DataFrame of that field to from_pandas."
            )
    if all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return data
    raise ValueError(
        "it holds one value, and no array of records. Pass lines=True to read it as one record, "
        "or pass the result of json.load to from_dict."
    )


def _column(values: list[Any]) -> Any:
    types = set(map(type, values))
    if types == {bool}:
        return np.array(values)
    if types == {int}:
        with contextlib.suppress(OverflowError):
            return np.fromiter(values, np.int64, len(values))
        if min(values) >= 0 and max(values) < 2**64:
            return np.array(values, np.uint64)
    is_numeric = types <= {int, float, type(None)} or types == {bool, type(None)}
    is_large = int in types and any(type(v) is int and abs(v) > EXACT_INTEGERS for v in values)
    if is_numeric and not is_large:
        return np.fromiter(values, np.float64, len(values))
    return per_row(values)


def refuse_others(options: dict[str, Any], moot: dict[str, Any], advice: str) -> None:
    for name, value in options.items():
        if value not in moot.get(name, ()):
            raise TypeError(f"{name}={value!r} is not supported. For that, {advice}.")


def _in_layout(data: Any, orient: str) -> _Table:
    try:
        if orient == "index":
            return _by_field([list(data.values())])
        if orient == "split":
            names = list(map(str, data["columns"]))
            return _by_field([[record(list(zip(names, row, strict=True))) for row in data["data"]]])
        if orient == "table":
            index, (columns, rows) = data["schema"].get("primaryKey", ()), _by_field([data["data"]])
            return {name: values for name, values in columns.items() if name not in index}, rows
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"it does not have the layout of orient={orient!r}.") from error
    raise TypeError(f"There is no orient={orient!r}.")


def _table(text: str, lines: bool, orient: str | None, limit: int | None) -> _Table:
    advice = " Pass lines=True if each line holds a record." if text.lstrip()[:1] == "{" else ""
    if orient not in (None, "records", "columns", "values"):
        data = list(chain(*line_batches(text, limit))) if lines else parsed(text, advice=advice)
        return _in_layout(data, orient)
    if lines or is_array(text):
        return _by_field(line_batches(text, limit) if lines else array_batches(text))
    columns = _by_column(parsed(text, advice=advice))
    return columns, len(next(iter(columns.values()), ()))


def _dates(name: str, values: list[Any], options: dict[str, Any]) -> Any:
    """The field as times if `options` tell pandas to make it so, and otherwise None."""
    asks = options.get("convert_dates", any(options.values()))
    settings = {"convert_dates": asks, "keep_default_dates": asks is True} | options
    if not (asks and (settings["keep_default_dates"] or (asks is not True and name in asks))):
        return None
    text = io.StringIO(json.dumps({name: values}))
    frame = require("pandas").read_json(text, convert_axes=False, **settings)
    return dict(frame_columns(frame))[name] if frame[name].dtype.kind == "M" else None


def read_json(path: Any, lines: bool, options: dict[str, Any]) -> Columns:
    text = read_text(path, options)
    orient, limit = options.pop("orient", None), options.pop("nrows", None)
    dates = {name: options.pop(name) for name in _DATE_OPTIONS if name in options}
    refuse_others(options, _MOOT, "pass the result of pandas.read_json to from_pandas")
    fields, rows = _table(text, lines, orient, limit)
    if limit is not None:
        fields, rows = {name: v[:limit] for name, v in fields.items()}, len(range(rows)[:limit])
    return [(name, _dates(name, v, dates) or _column(v)) for name, v in fields.items()], rows
