"""Writing JSON files of records, with every digit of each number. pandas would keep ten."""

from __future__ import annotations

import datetime
import decimal
import functools
import json
import re
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np
from torch import Tensor

from .files import write_text
from .json_files import refuse_others
from .libraries import optional

# The options of pandas that change nothing here.
_MOOT = {"date_format": ("iso",), "index": (None, False)}
_STRING_OR_CONSTANT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity')
# JSON has neither constant, but every reader takes so large a number for infinity.
_CONSTANTS = {"NaN": "null", "Infinity": "1e999"}


def _encodable(handler: Any, value: Any) -> Any:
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
    if handler:
        return handler(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}.")


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [_rounded(item, digits) for item in value]
    return round(value, digits) if isinstance(value, float) else value


def _document(cells: dict[str, list[Any]], orient: str, indexed: bool) -> Any:
    """The table in one of the layouts that pandas names."""
    rows = zip(*cells.values())
    if orient == "records":
        return [dict(zip(cells, row)) for row in rows]
    if orient == "index":
        return {number: dict(zip(cells, row)) for number, row in enumerate(rows)}
    if orient == "columns":
        return {name: dict(enumerate(values)) for name, values in cells.items()}
    data = list(rows)
    if orient == "split":
        index = {"index": list(range(len(data)))} if indexed else {}
        return {"columns": list(cells), **index, "data": data}
    if orient == "values":
        return data
    raise TypeError(f"orient={orient!r} is not supported. For that, call to_pandas().to_json().")


def _listed(values: Any) -> list[Any]:
    return values.tolist() if isinstance(values, np.ndarray) else values


def _records(columns: dict[str, Any], encode: Callable[[Any], str], end: str) -> str:
    """Each row as an object with `end` after it. By columns, this takes a third of the time."""
    pieces: list[Iterable[str]] = []
    for name, values in columns.items():
        pieces += repeat(("," if pieces else "{") + encode(name) + ":"), _texts(values, encode)
    return "".join(chain.from_iterable(zip(*pieces, repeat("}" + end)))) if pieces else ""


def _texts(values: Any, encode: Callable[[Any], str]) -> list[str]:
    """The JSON of each value."""
    kind = values.dtype.kind if isinstance(values, np.ndarray) else "O"
    if kind == "f" and (arrow := optional("pyarrow")):
        # Arrow writes the same digits as Python in a fifth of the time. For whole numbers and
        # those far from 1 it has another notation.
        exact = values.astype(np.float64)
        texts = arrow.array(exact).cast(arrow.string()).to_numpy(zero_copy_only=False).tolist()
        is_usual = (abs(exact) >= 1e-4) & (abs(exact) < 1e9) & (exact != np.floor(exact))
        others = np.flatnonzero(~is_usual)
        for row, text in zip(others.tolist(), _numbers(exact[others], encode)):
            texts[row] = text
        return texts
    return _numbers(values, encode) if kind in "biuf" else list(map(encode, _listed(values)))


def _numbers(values: np.ndarray, encode: Callable[[Any], str]) -> list[str]:
    return encode(values.tolist())[1:-1].split(",") if len(values) else []


def write_json(columns: dict[str, Any], path: Any, lines: bool, options: dict[str, Any]) -> None:
    storage: dict[str, Any] = {
        k: options.pop(k) for k in ("mode", "compression", "storage_options") if k in options
    }
    orient, digits = options.pop("orient", None) or "records", options.pop("double_precision", None)
    if storage.get("mode", "w").startswith("a") and not lines:
        raise ValueError("Only JSON Lines can be appended to. Pass lines=True.")
    if lines and orient != "records":
        raise ValueError("lines=True needs orient='records'.")
    indent = options.pop("indent", None)
    encode = json.JSONEncoder(
        separators=(",", ":"),
        default=functools.partial(_encodable, options.pop("default_handler", None)),
        ensure_ascii=options.pop("force_ascii", True),
        indent=None if lines else indent or None,
    ).encode
    refuse_others(options, _MOOT, "call to_pandas().to_json()")
    if digits is not None:
        columns = {name: _rounded(_listed(values), digits) for name, values in columns.items()}
    try:
        if lines:
            text = _records(columns, encode, "\n")
        elif orient == "records" and not indent:
            text = f"[{_records(columns, encode, ',')[:-1]}]"
        else:
            cells = {name: _listed(values) for name, values in columns.items()}
            text = encode(_document(cells, orient, options.get("index") is None))
    except TypeError:
        for name, values in columns.items():
            try:
                encode(_listed(values))
            except TypeError as error:
                raise TypeError(f"Cannot write the column {name!r}: {error}") from None
        raise
    if any(word[0] in text and word in text for word in _CONSTANTS):  # One letter is found fastest.
        text = _STRING_OR_CONSTANT.sub(lambda found: _CONSTANTS.get(found[0], found[0]), text)
    write_text(path, text, storage)
