"""Where the table is in a CSV file: its delimiter, its header and its rows."""

from __future__ import annotations

import csv
import dataclasses
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

# In the order in which they win a tie. A comma may also be a decimal mark, so it comes late.
_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 100
_NUMBER = re.compile(r"\s*[+-]?[.,]?\d[\d.,]*([eE][+-]?\d+)?\s*")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(\r\n|\r|\n)')

Row = list[str]


@dataclasses.dataclass
class Table:
    """A header and rows of its width, with nothing around or between them."""

    text: str
    lines: list[int]  # For each row, its line in the file.
    spaced: bool  # Whether a space follows each delimiter.
    dropped: int | None  # The line of the first row of empty fields that was left out.


def _records(lines: Any, delimiter: str, spaced: bool = False) -> Any:
    # The limit is global. Its default refuses a cell of 128 kB, which pandas reads.
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced)


def _extent(row: Row) -> int:
    """The number of fields, without the empty ones at the end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _header_position(rows: list[Row]) -> int | None:
    """The first row that is not blank, or a later one if those before it are surely titles."""
    filled = [(position, size) for position, row in enumerate(rows) if (size := _extent(row))]
    if not filled:
        return None
    counts = Counter(size for _, size in filled)
    usual = max(counts, key=lambda size: (counts[size], size))
    first = filled[0][0]
    wide = next(position for position, size in filled if size >= usual)
    if wide == first or _has_number(rows[wide]):
        return first
    set_apart = not _extent(rows[wide - 1])
    return wide if set_apart or any(map(_has_number, rows[wide + 1 :])) else first


def _sample(text: str, delimiter: str, spaced: bool = False) -> list[Row]:
    lines = io.StringIO(text[: 2**20], newline="")
    return list(islice(_records(lines, delimiter, spaced), _SAMPLE_ROWS))


def declared_delimiter(text: str) -> tuple[str | None, str]:
    """The delimiter that a first line such as `sep=;` states, and the text with that line blank."""
    match = _DECLARATION.match(text)
    return (match[1], "\n" + text[match.end() :]) if match else (None, text)


def likely_delimiter(text: str) -> str:
    """The delimiter that splits the header, and gives the most rows its width."""

    def score(delimiter: str) -> int:
        rows = _sample(text, delimiter, spaced=True)
        start = _header_position(rows)
        if start is None or (width := _extent(rows[start])) < 2:
            return 0
        return sum(0 < _extent(row) <= width <= len(row) for row in rows[start:])

    scores = {delimiter: score(delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else ","


def _numbered(lines: list[str], delimiter: str, spaced: bool) -> Iterator[tuple[int, Row, str]]:
    """Each record's first line number, fields and text."""
    # A quote that is never closed swallows the rest of the file, and so this extra line too.
    reader, start = _records([*lines, "\n"], delimiter, spaced), 0
    for row in reader:
        end = reader.line_num
        if end > len(lines):
            if start < len(lines):
                raise ValueError(f"line {start + 1} opens a quote that is never closed.")
            return
        yield start + 1, row, lines[start] if end == start + 1 else "".join(lines[start:end])
        start = end


def _joined(row: Row, delimiter: str) -> str:
    return delimiter.join('"' + cell.replace('"', '""') + '"' for cell in row) + "\n"


def find_table(text: str, delimiter: str, keep_empty: bool, limit: int | None) -> Table:
    """Leave out titles, blank rows and empty fields at the ends. Refuse rows of another width."""
    start = _header_position(_sample(text, delimiter, spaced=delimiter != " "))
    if start is None:
        raise ValueError("it has no header line.")
    names = _sample(text, delimiter)[start]
    spaced = len(names) > 1 and all(name.startswith(" ") for name in names[1 : _extent(names)])
    records = _numbered(list(io.StringIO(text, newline="")), delimiter, spaced)
    header_line, header, _ = next(islice(records, start, None))
    width = _extent(header)
    parts = [_joined([name.strip() for name in header[:width]], delimiter)]
    table = Table("", [], spaced, None)
    for line, row, source in records:
        if len(table.lines) == limit:
            break
        if not (row and row[0].strip()) and not _extent(row) and not _is_lone_gap(source, width):
            if not keep_empty:
                if len(row) >= width > 1:
                    table.dropped = table.dropped or line
                continue
            source = _joined([""] * width, delimiter)
        elif len(row) != width:
            if len(row) < width or _extent(row) > width:
                raise ValueError(_uneven(line, _extent(row), header_line, width))
            source = _joined(row[:width], delimiter)
        parts.append(source)
        table.lines.append(line)
    table.text = "".join(parts)
    return table


def _uneven(line: int, fields: int, header_line: int, width: int) -> str:
    advice = (
        "If the file is not cut short, pass skipfooter= or comment= for notes, or header=0 to "
        "take the absent fields as missing."
        if fields < width
        else "Quote text that holds the delimiter, or pass skiprows= for a title, sep= for another "
        "delimiter, or index_col=0 for row labels."
    )
    counts = f"line {line} has {fields} fields, and the header on line {header_line} has {width}"
    return f"{counts}. {advice}"


def _is_lone_gap(source: str, width: int) -> bool:
    """Whether this is how writers spell a missing value in a table of one column."""
    return width == 1 and source.startswith('""')
