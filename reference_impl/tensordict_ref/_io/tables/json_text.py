"""Columns as JSON text. pyarrow makes it faster, and the text is the same without it."""

from __future__ import annotations

import functools
import re
from itertools import chain, repeat
from json import JSONEncoder
from typing import Any

import numpy as np

from .columns import listed
from .libraries import optional, require

_STRING_OR_CONSTANT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity')
# JSON has neither constant, but every reader takes so large a number for infinity.
_CONSTANTS = {"NaN": "null", "Infinity": "1e999"}
# The rows that are written at once, so that the next ones reuse their memory.
_BATCH = 1 << 13


def encoded(value: Any, encoder: JSONEncoder) -> str:
    text = encoder.encode(value)
    if "NaN" in text or "Infinity" in text:
        return _STRING_OR_CONSTANT.sub(lambda found: _CONSTANTS.get(found[0], found[0]), text)
    return text


def records(columns: dict[str, Any], encoder: JSONEncoder, end: str) -> list[bytes]:
    """Each row as an object with `end` after it, in pieces of UTF-8."""
    heads = [("," if n else "{") + encoder.encode(name) + ":" for n, name in enumerate(columns)]
    join = _joined_by_arrow if optional("pyarrow.compute") else _joined
    pieces = []
    for start in range(0, len(next(iter(columns.values()), ())), _BATCH):
        batch = (values[start : start + _BATCH] for values in columns.values())
        pieces.append(join(dict(zip(heads, batch)), "}" + end, encoder))
    return pieces


def _kind(values: Any) -> str:
    return values.dtype.kind if isinstance(values, np.ndarray) else "O"


def _texts(values: Any, encoder: JSONEncoder) -> list[str]:
    """The JSON of each value. There is at least one."""
    if _kind(values) in "biuf":
        text = encoder.encode(values.tolist())
        for constant, spelling in _CONSTANTS.items():
            text = text.replace(constant, spelling)
        return text[1:-1].split(",")
    if set(map(type, values)) == {str}:
        return list(map(encoder.encode, values))
    return [encoded(value, encoder) for value in listed(values)]


def _joined(columns: dict[str, Any], tail: str, encoder: JSONEncoder) -> bytes:
    """For each row, each key and its value, and then `tail`."""
    parts = ((repeat(head), _texts(values, encoder)) for head, values in columns.items())
    return "".join(chain.from_iterable(zip(*chain(*parts), repeat(tail)))).encode()


def _joined_by_arrow(columns: dict[str, Any], tail: str, encoder: JSONEncoder) -> bytes:
    """As `_joined`, with no Python object for a usual number."""
    pa, compute = require("pyarrow"), require("pyarrow.compute")
    literal = functools.partial(pa.scalar, type=pa.large_string())
    parts = ((literal(head), _arrow_texts(values, encoder)) for head, values in columns.items())
    rows = compute.binary_join_element_wise(*chain(*parts), literal(tail), literal(""))
    _, offsets, data = rows.buffers()
    return data[: np.frombuffer(offsets, np.int64)[len(rows)]].to_pybytes()


def _arrow_texts(values: Any, encoder: JSONEncoder) -> Any:
    pa, compute = require("pyarrow"), require("pyarrow.compute")
    text = pa.large_string()
    if _kind(values) in "biu":
        return pa.array(values).cast(text)
    if _kind(values) != "f":
        return pa.array(_texts(values, encoder), text)
    # Arrow writes the same digits as Python in a fifth of the time. For whole numbers and those
    # far from 1 it has another notation.
    with np.errstate(invalid="ignore"):  # A signalling NaN would give a warning.
        exact = values.astype(np.float64)
        is_other = ~((abs(exact) >= 1e-4) & (abs(exact) < 1e9) & (exact != np.floor(exact)))
    texts = pa.array(exact).cast(text)
    if not is_other.any():
        return texts
    others = pa.array(_texts(exact[is_other], encoder), text)
    return compute.replace_with_mask(texts, pa.array(is_other), others)
