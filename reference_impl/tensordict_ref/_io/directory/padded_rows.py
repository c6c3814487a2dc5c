"""The `meta.json` of a column of objects, laid out so that one row can be written in place.

The first line holds the other fields and opens the list `data`. Each row then has a line of its
own, padded with spaces to one width. That is still plain JSON, so every reader takes it.

No row crosses a disk sector. So a writer that dies, or a power failure, leaves each row whole.
"""

from __future__ import annotations

import json
import os
from typing import Any

from ..files import MAX_METADATA_BYTES, naming
from ..objects import is_json
from .layout import Record, extra_of

_SECTOR = 512
_OPENING, _CLOSING = b'"data": [', b"]}"
_MAX_FIRST_LINE = 1 << 16
# Padding may take this many bytes, or three times those of the rows.
_FREE_PADDING = 1 << 24


def padded(document: Record) -> bytes | None:
    """The content for a stack's metadata, or None if its rows do not suit this layout."""
    rows = document.get("data")
    if not (isinstance(rows, list) and rows) or "data" in extra_of(document):
        return None
    cells = [_cell(value, at == len(rows) - 1) for at, value in enumerate(rows)]
    width = 1 << max(map(len, cells)).bit_length()  # With room for the newline.
    fields = json.dumps({key: value for key, value in document.items() if key != "data"})
    first = f"{fields[:-1]}, ".encode() + _OPENING
    first = _line(first, -(-(len(first) + 1) // width) * width)
    size, needed = len(first) + width * len(cells), sum(map(len, cells))
    if width > _SECTOR or size > min(needed + max(_FREE_PADDING, 3 * needed), MAX_METADATA_BYTES):
        return None
    return first + b"".join(_line(cell, width) for cell in cells)


def write_rows(file: str, count: int, values: dict[int, Any]) -> bool:
    """Write some rows of a file that has `count`, and say so. If they do not fit, do nothing."""
    if os.path.islink(file) or not os.access(file, os.W_OK):
        return False
    if not all(map(is_json, values.values())):
        return False
    with naming(file), open(file, "r+b") as stream:
        first = stream.readline(_MAX_FIRST_LINE)
        width, rest = divmod(stream.seek(0, os.SEEK_END) - len(first), count)
        is_aligned = not rest and width and not _SECTOR % width and not len(first) % width
        if not (is_aligned and first.rstrip().endswith(_OPENING)):
            return False
        lines = {}
        for at, value in values.items():
            start, cell = len(first) + at * width, _cell(value, at == count - 1)
            stream.seek(start - 1)
            is_one_line = list(map(len, stream.read(width + 1).split(b"\n"))) == [0, width - 1, 0]
            if not is_one_line or len(cell) >= width:
                return False
            lines[start] = _line(cell, width)
        for start, line in lines.items():
            stream.seek(start)
            stream.write(line)
            stream.flush()
    return True


def _cell(value: Any, is_last: bool) -> bytes:
    return json.dumps(value).encode() + (_CLOSING if is_last else b",")


def _line(text: bytes, width: int) -> bytes:
    return text.ljust(width - 1) + b"\n"
