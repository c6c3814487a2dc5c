"""JSON text as Python values.

The json module parses it. pandas would round large integers beside a gap and small floats,
refuse an infinity, and keep only the last of two fields with one name.

Records come in batches, so that the next batch reuses the memory of their dicts.
"""

from __future__ import annotations

import contextlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

_BATCH_CHARACTERS = 1 << 16
_BATCH_LINES = 512
_ARRAY_START = re.compile(r"[ \t\r\n]*\[")
_BETWEEN_RECORDS = re.compile(r"\}[ \t\r\n]*,(?=[ \t\r\n]*\{)")
# The only way in which JSON can spell a zero character.
_ZERO = r"\u0000"


def record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the field {name!r} twice.")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=record)


class _BatchDecoder:
    """Gives what `_DECODER` does, in two thirds of the time.

    No field is repeated if the objects have a field for each colon that follows a quote or a
    blank. A string may hold such a colon too, and then the rest of the file is left to `_DECODER`.
    """

    def __init__(self) -> None:
        self._counts = True

    def decode(self, text: str) -> Any:
        if not self._counts:
            return _DECODER.decode(text)
        codes = np.frombuffer(text.encode(errors="replace"), np.uint8)
        colons = int(np.count_nonzero((codes[1:] == ord(":")) & (codes[:-1] <= ord('"'))))

        def counted(fields: dict[str, Any]) -> dict[str, Any]:
            nonlocal colons
            colons -= len(fields)
            return fields

        value = json.loads(text, object_hook=counted)
        self._counts = not colons
        return value if self._counts else _DECODER.decode(text)


def _not_json(error: json.JSONDecodeError, first_line: int, advice: str) -> ValueError:
    where = f"line {first_line + error.lineno - 1}, column {error.colno}"
    return ValueError(f"it is not JSON at {where} ({error.msg}).{advice}")


def parsed(text: str, first_line: int = 1, advice: str = "") -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _not_json(error, first_line, advice) from error


def is_array(text: str) -> bool:
    return bool(_ARRAY_START.match(text))


def array_batches(text: str) -> Iterator[list[Any]]:
    """The items of the array that is the whole text."""
    decoder, start = _BatchDecoder(), text.index("[") + 1
    # A cut inside a record leaves a bracket or a string open. Then the rest is one batch.
    with contextlib.suppress(json.JSONDecodeError):
        while cut := _BETWEEN_RECORDS.search(text, start + _BATCH_CHARACTERS):
            yield decoder.decode(f"[{text[start : cut.end() - 1]}]")
            start = cut.end()
    try:
        yield _DECODER.decode("[" + text[start:])
    except json.JSONDecodeError as error:
        in_text = json.JSONDecodeError(error.msg, text, start - 1 + error.pos)
        raise _not_json(in_text, 1, "") from error


def line_batches(text: str, limit: int | None) -> Iterator[list[Any]]:
    """The value of each line that is not blank, up to `limit` of them."""
    # `splitlines` would also split at characters that a JSON string may hold.
    lines = (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")
    if limit is not None and 0 <= limit < len(lines):
        filled = (number for number, line in enumerate(lines) if line.strip())
        del lines[next(islice(filled, limit, None), len(lines)) :]
    decoder = _BatchDecoder()
    for start in range(0, len(lines), _BATCH_LINES):
        batch = lines[start : start + _BATCH_LINES]
        yield _at_once(list(filter(str.strip, batch)), decoder) or [
            _line(line, number) for number, line in enumerate(batch, start + 1) if line.strip()
        ]


def _at_once(lines: list[str], decoder: _BatchDecoder) -> list[Any] | None:
    """The records of the lines, or None unless each line is one whole record.

    They are parsed as one array, with a mark between them that no line holds. The marks are every
    second item only if no record runs over the end of its line, or shares it with another.
    """
    text, marks = f'\n,"{_ZERO}",'.join(lines), ["\0"] * (len(lines) - 1)
    try:
        items = decoder.decode(f"[{text}]")
    except ValueError:
        return None
    records = items[::2]
    is_marked = text.count(_ZERO) == len(marks) and items[1::2] == marks
    return records if is_marked and list(map(type, records)) == [dict] * len(lines) else None


def _line(line: str, number: int) -> Any:
    advice = " With lines=True each line holds one whole record."
    value = parsed(line.lstrip("\ufeff"), number, advice)
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        raise ValueError(f"line {number} holds an array of records.{advice}")
    return value
