"""Writing JSON files of records, with every digit of each number. pandas would keep ten."""

from __future__ import annotations

import datetime
import decimal
import functools
import json
from typing import Any

import numpy as np
from torch import Tensor

from .columns import listed
from .files import write_text
from .json_files import refuse_others
from .json_text import encoded, records

# The options of pandas that change nothing here.
_MOOT = {"date_format": ("iso",), "index": (None, False)}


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
    encoder = json.JSONEncoder(
        separators=(",", ":"),
        default=functools.partial(_encodable, options.pop("default_handler", None)),
        ensure_ascii=options.pop("force_ascii", True),
        indent=None if lines else indent or None,
    )
    refuse_others(options, _MOOT, "call to_pandas().to_json()")
    if digits is not None:
        columns = {name: _rounded(listed(values), digits) for name, values in columns.items()}
    try:
        if lines:
            pieces = records(columns, encoder, "\n")
        elif orient == "records" and not indent:
            *most, last = records(columns, encoder, ",") or [b""]
            pieces = [b"[", *most, last[:-1], b"]"]
        else:
            cells = {name: listed(values) for name, values in columns.items()}
            document = _document(cells, orient, options.get("index") is None)
            pieces = [encoded(document, encoder).encode()]
    except TypeError:
        for name, values in columns.items():
            try:
                encoder.encode(listed(values))
            except TypeError as error:
                raise TypeError(f"Cannot write the column {name!r}: {error}") from None
        raise
    write_text(path, pieces, storage)
