"""Reading JSON files of records.

The json module parses them. pandas would round large integers beside a gap and small floats,
refuse an infinity, and keep only the last of two fields with one name.
"""

from __future__ import annotations

import io
import json
import re
from collections import Counter
from itertools import chain, repeat
from typing import Any

import numpy as np

from .columns import EXACT_INTEGERS, Columns, per_row
from .files import read_text
from .frames import frame_columns
from .libraries import require

_DATE_OPTIONS = ("convert_dates", "keep_default_dates", "date_unit")
# The options of pandas that change nothing here: digits and names always stay as they are.
_MOOT = {"precise_float": (True, False), "convert_axes": (None, False), "typ": ("frame",)}


def _record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        ((name, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the field {name!r} twice.")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_record)


def _parsed(text: str, first_line: int, advice: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise ValueError(f"it is not JSON at {where} ({error.msg}).{advice}") from error


def _line_records(text: str, limit: int | None) -> list[Any]:
    records: list[Any] = []
    advice = " With lines=True each line holds one whole record."
    # `splitlines` would also split at characters that a JSON string may hold.
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if len(records) == limit:
            break
        if line.strip():
            records.append(_parsed(line.lstrip("\ufeff"), number, advice))
            if isinstance(records[-1], list) and any(isinstance(x, dict) for x in records[-1]):
                raise ValueError(f"line {number} holds an array of records.{advice}")
    return records


def _by_field(records: list[Any]) -> dict[str, list[Any]]:
    """The columns of records. The fields of an array, or of a lone value, are its positions."""
    if set(map(type, records)) - {dict}:
        if any(is_object := [type(record) is dict for record in records]):
            raise ValueError(f"item {is_object.index(False)} is not a record, as the others are.")
        rows = [row if isinstance(row, list) else [row] for row in records]
        records = [{str(position): cell for position, cell in enumerate(row)} for row in rows]
    names = dict.fromkeys(chain.from_iterable(records))
    return {name: list(map(dict.get, records, repeat(name))) for name in names}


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
        low, high = min(values), max(values)
        for dtype in (np.int64, np.uint64):
            if np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max:
                return np.array(values, dtype)
    is_numeric = types <= {int, float, type(None)} or types == {bool, type(None)}
    is_large = int in types and any(type(v) is int and abs(v) > EXACT_INTEGERS for v in values)
    return np.array(values, np.float64) if is_numeric and not is_large else per_row(values)


def refuse_others(options: dict[str, Any], moot: dict[str, Any], advice: str) -> None:
    for name, value in options.items():
        if value not in moot.get(name, ()):
            raise TypeError(f"{name}={value!r} is not supported. For that, {advice}.")


def _fields(data: Any, orient: str | None) -> dict[str, list[Any]]:
    if orient in (None, "records", "columns", "values"):
        return _by_field(data) if isinstance(data, list) else _by_column(data)
    try:
        if orient == "index":
            return _by_field(list(data.values()))
        if orient == "split":
            names = list(map(str, data["columns"]))
            return _by_field([_record(list(zip(names, row, strict=True))) for row in data["data"]])
        if orient == "table":
            index = data["schema"].get("primaryKey", ())
            return {name: v for name, v in _by_field(data["data"]).items() if name not in index}
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"it does not have the layout of orient={orient!r}.") from error
    raise TypeError(f"There is no orient={orient!r}.")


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
    advice = " Pass lines=True if each line holds a record." if text.lstrip()[:1] == "{" else ""
    data = _line_records(text, limit) if lines else _parsed(text, 1, advice)
    fields = {name: values[:limit] for name, values in _fields(data, orient).items()}
    rows = len(next(iter(fields.values()), data[:limit] if isinstance(data, list) else ()))
    return [(name, _dates(name, v, dates) or _column(v)) for name, v in fields.items()], rows
