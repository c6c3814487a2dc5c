"""Reading JSON files of records."""

from __future__ import annotations

import contextlib
import io
import json
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np

from .columns import EXACT_INTEGERS, Columns, listed, per_row
from .files import read_text
from .frames import frame_columns
from .json_parsing import array_batches, is_array, line_batches, parsed, record
from .libraries import require

# The values of each field, in a list or an array, and the number of rows.
_Table = tuple[dict[str, Any], int]

_DTYPES = {bool: np.bool_, int: np.int64, float: np.float64}
_DATE_OPTIONS = ("convert_dates", "keep_default_dates", "date_unit")
# The options of pandas that change nothing here: digits and names always stay as they are.
_MOOT = {"precise_float": (True, False), "convert_axes": (None, False), "typ": ("frame",)}


def _packed(values: list[Any]) -> Any:
    """An array if all values are floats, booleans or integers that fit. Otherwise the list."""
    types = set(map(type, values))
    if len(types) == 1 and (dtype := _DTYPES.get(types.pop())):
        with contextlib.suppress(OverflowError):
            return np.fromiter(values, dtype, len(values))
    return values


def _joined(pieces: list[Any]) -> Any:
    if all(isinstance(x, np.ndarray) and x.dtype == pieces[0].dtype for x in pieces):
        return np.concatenate(pieces)
    return list(chain.from_iterable(map(listed, pieces)))


def _by_field(batches: Iterable[list[Any]]) -> _Table:
    """The columns of records. The fields of an array, or of a lone value, are its positions."""
    columns: dict[str, list[Any]] = {}  # Each has a piece for each batch.
    types: list[type] = []
    for records in filter(None, batches):
        rows = len(types)
        types += map(type, records)
        if types[rows:] != [dict] * len(records):
            arrays = (row if isinstance(row, list) else [row] for row in records)
            records = [{str(place): cell for place, cell in enumerate(row)} for row in arrays]
        if set().union(*records) - columns.keys():
            for name in dict.fromkeys(chain.from_iterable(records)):
                if name not in columns:
                    columns[name] = [[None] * rows] if rows else []
        for name, pieces in columns.items():
            pieces.append(_packed(list(map(dict.get, records, repeat(name)))))
    if 0 < types.count(dict) < len(types):
        item = [kind is dict for kind in types].index(False)
        raise ValueError(f"item {item} is not a record, as the others are.")
    return {name: _joined(pieces) for name, pieces in columns.items()}, len(types)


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


def _column(values: Any) -> Any:
    if not len(values):
        return np.empty(0)
    if isinstance(values, np.ndarray) or isinstance(values := _packed(values), np.ndarray):
        return values
    types = set(map(type, values))
    if types == {int} and min(values) >= 0 and max(values) < 2**64:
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


def _dates(name: str, values: Any, options: dict[str, Any]) -> Any:
    """The field as times if `options` tell pandas to make it so, and otherwise None."""
    asks = options.get("convert_dates", any(options.values()))
    settings = {"convert_dates": asks, "keep_default_dates": asks is True} | options
    if not (asks and (settings["keep_default_dates"] or (asks is not True and name in asks))):
        return None
    text = io.StringIO(json.dumps({name: listed(values)}))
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
