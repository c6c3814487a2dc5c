"""JSON files of records. The json module keeps each type and each digit, which pandas does not."""

from __future__ import annotations

import datetime
import decimal
import io
import json
import math
import re
from collections import Counter
from typing import Any

import numpy as np
from torch import Tensor

from .columns import EXACT_INTEGERS, Columns, object_array, per_row
from .files import read_text, write_text, writing
from .frames import as_frame, frame_columns
from .libraries import optional, release

_OWN_OPTIONS = frozenset(["compression", "force_ascii", "indent", "mode", "storage_options"])
_STRING_OR_CONSTANT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity')
# JSON has neither constant, but every reader takes so large a number for infinity.
_CONSTANTS = {"NaN": "null", "Infinity": "1e999"}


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


def _line_records(text: str) -> list[Any]:
    records = []
    advice = " With lines=True each line holds one whole record."
    # `splitlines` would also split at characters that a JSON string may hold.
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.strip():
            records.append(_parsed(line.lstrip("\ufeff"), number, advice))
            if isinstance(records[-1], list) and any(isinstance(x, dict) for x in records[-1]):
                raise ValueError(f"line {number} holds an array of records.{advice}")
    return records


def _by_field(records: list[Any]) -> dict[str, list[Any]]:
    """The columns of records. The fields of an array, or of a lone value, are its positions."""
    is_object = [isinstance(record, dict) for record in records]
    if not all(is_object):
        if any(is_object):
            raise ValueError(f"item {is_object.index(False)} is not a record, as the others are.")
        rows = [row if isinstance(row, list) else [row] for row in records]
        records = [{str(position): cell for position, cell in enumerate(row)} for row in rows]
    names = dict.fromkeys(name for record in records for name in record)
    return {name: [record.get(name) for record in records] for name in names}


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


def _column(values: list[Any], whole: bool) -> Any:
    types = set(map(type, values))
    if types == {bool}:
        return np.array(values)
    if types == {int}:
        for dtype in (np.int64, np.uint64):
            if np.iinfo(dtype).min <= min(values) and max(values) <= np.iinfo(dtype).max:
                return np.array(values, dtype)
    is_numeric = types <= {int, float, type(None)} or types == {bool, type(None)}
    if is_numeric and not any(type(v) is int and abs(v) > EXACT_INTEGERS for v in values):
        return np.array(values, np.float64)
    if not whole:
        return per_row(values)
    if types == {str, type(None)}:  # As pandas spells missing text.
        values = [math.nan if value is None else value for value in values]
    return object_array(values)


def _read_frame(pandas: Any, text: str, lines: bool, options: dict[str, Any]) -> Any:
    """pandas' reader, with its guesses off unless `options` ask for them."""
    dates = options.pop("convert_dates", False)
    exact = {"convert_axes": False, "precise_float": True}
    if dates is not True:
        # pandas 3 cannot convert chosen dates without also guessing the other types.
        exact["dtype"] = False
        if release(pandas) < (3, 0):
            exact["convert_dates"] = False
    frame = pandas.read_json(io.StringIO(text), lines=lines, **exact | options)
    for name in dates if isinstance(dates, list) else ():
        unit = options.get("date_unit") or "ms" if frame[name].dtype.kind in "iuf" else None
        frame[name] = pandas.to_datetime(frame[name], unit=unit)
    return frame


def read_json(path: Any, lines: bool, options: dict[str, Any]) -> Columns:
    text, pandas = read_text(path, options), optional("pandas")
    if options.get("orient") == "records":
        del options["orient"]
    if options and pandas:
        frame = _read_frame(pandas, text, lines, options)
        return frame_columns(frame), len(frame)
    advice = " Pass lines=True if each line holds a record." if text.lstrip()[:1] == "{" else ""
    data = _line_records(text) if lines else _parsed(text, 1, advice)
    fields = _by_field(data) if isinstance(data, list) else _by_column(data)
    rows = len(data if isinstance(data, list) else next(iter(fields.values()), ()))
    return [(name, _column(values, bool(pandas))) for name, values in fields.items()], rows


def _encodable(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic, Tensor)):
        return value.tolist()
    if isinstance(value, (datetime.date, datetime.time)):
        return None if value != value else value.isoformat()  # Only pandas.NaT differs from itself.
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(milliseconds=1)
    if isinstance(value, decimal.Decimal):
        return str(value)
    if type(value).__name__ == "NAType":
        return None
    raise TypeError(f"JSON cannot hold a {type(value).__name__}.")


def _text(columns: dict[str, Any], lines: bool, options: dict[str, Any]) -> str:
    encode = json.JSONEncoder(
        separators=(",", ":"),
        default=_encodable,
        ensure_ascii=options.get("force_ascii", True),
        indent=None if lines else options.get("indent") or None,
    ).encode
    cells = [v.tolist() if isinstance(v, np.ndarray) else v for v in columns.values()]
    records = [dict(zip(columns, row)) for row in zip(*cells)]
    try:
        text = "".join(encode(record) + "\n" for record in records) if lines else encode(records)
    except TypeError:
        for name, values in zip(columns, cells):
            try:
                encode(values)
            except TypeError as error:
                raise TypeError(f"Cannot write the column {name!r}: {error}") from None
        raise
    if "NaN" in text or "Infinity" in text:
        text = _STRING_OR_CONSTANT.sub(lambda found: _CONSTANTS.get(found[0], found[0]), text)
    return text


def write_json(columns: dict[str, Any], path: Any, lines: bool, options: dict[str, Any]) -> None:
    mode = options.get("mode", "w")
    if mode.startswith("a") and not lines:
        raise ValueError("Only JSON Lines can be appended to. Pass lines=True.")
    if options.get("orient") == "records":
        del options["orient"]
    if options.keys() <= _OWN_OPTIONS or optional("pandas") is None:
        write_text(path, _text(columns, lines, options), options)
        return
    defaults = {"orient": "records", "double_precision": 15}
    with writing(path, mode) as target:
        as_frame(columns).to_json(target, lines=lines, **defaults | options)
