"""The signs that pandas would misread a CSV file. Each message names the argument to pass."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from .csv_parsing import delimiter, parse, read_frame

# The options that say how the text divides into rows and fields.
_LAYOUT = (
    "comment", "delim_whitespace", "delimiter", "dialect", "doublequote", "escapechar",
    "lineterminator", "on_bad_lines", "quotechar", "quoting", "sep", "skipinitialspace", "skiprows",
)  # fmt: skip
_SAMPLE = 100  # The rows that tell whether a column of text looks like numbers.
_CHUNK = 1 << 18  # Bytes that stay in the processor's cache.
_OTHER_DELIMITER = re.compile(rb"[ \r\n]*+[^\r\n;\t|]*+[;\t|]")  # In the first line.
_PLAIN = r"\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\s*"
_SIGNS = "[-+\u2212()$€£¥%\\s]*"
_GROUPED = "\\d{1,3}(?:[.,'\u2019 \u00a0\u202f]\\d{3})+"
_NUMBER_LIKE = rf"{_SIGNS}(?:{_GROUPED}|\d+)(?:[.,]\d+)?(?:[eE][+-]?\d+)?{_SIGNS}"


def _cells(data: bytes, options: dict[str, Any], rows: int | None) -> Any:
    """The header and that many rows, as text. A row that is longer than the header raises."""
    layout = {name: options[name] for name in _LAYOUT if name in options}
    raw = {"header": None, "dtype": object, "na_filter": False}
    return parse(data, layout | raw | {"nrows": None if rows is None else rows + 1}).to_numpy()


def _states_header(options: dict[str, Any]) -> bool:
    return options.get("header", "infer") != "infer" or options.get("names") is not None


def check_header(data: bytes, options: dict[str, Any]) -> None:
    is_stated = options.keys() & {"sep", "delimiter", "dialect", "delim_whitespace"}
    if not is_stated and (options.keys() & _LAYOUT or _OTHER_DELIMITER.match(data)):
        first = _cells(data, options | {"quoting": 3}, 0)[0]  # With its quotes.
        if other := re.search("[;\t|]", re.sub('"[^"]*("|$)', "", ",".join(first))):
            raise ValueError(
                f"its first row holds {other[0]!r}. Pass sep={other[0]!r} if that is the "
                "delimiter, with decimal=',' and thousands='.' for numbers such as 1.250,5. "
                "Otherwise pass sep=','."
            )
    top = None
    if options.get("index_col") is None and options.get("header", 0) in (0, None, "infer"):
        # pandas takes a longer first row for one with a label, and with usecols it takes any.
        if options.get("names") is None:
            top = _cells(data, options, options.get("nrows") if "usecols" in options else 1)
        elif "usecols" not in options and len(options["names"]) < _cells(data, options, 0).size:
            raise ValueError("it has more columns than names=. Pass usecols= or index_col=.")
    if _states_header(options):
        return
    if fault := header_fault((_cells(data, options, 0) if top is None else top)[0]):
        cause, advice = fault
        raise ValueError(
            f"its header has {cause}. Pass {advice}, or header=0 alone to take the line as it is."
        )


def header_fault(cells: Iterable[str]) -> tuple[str, str] | None:
    """Why a row may not be a header, and what to pass to pandas then."""
    names = [name for name in cells if name]
    numbers = [name for name in names if re.fullmatch(_PLAIN, name)]
    is_counted = names == list(map(str, range(len(names))))
    if numbers and not is_counted and (numbers[0] == names[0] or "." in "".join(numbers)):
        return f"the number {numbers[0]}", "header=None if the file has no header"
    if padded := [name for name in names if name != name.strip()]:
        return f"spaces around {padded[0]!r}", "skipinitialspace=True or names= to drop them"
    if len(set(names)) < len(names):
        return f"{max(names, key=names.count)!r} twice", "names= with header=0 to rename them"
    return None


def named_columns(frame: Any, options: dict[str, Any]) -> Any:
    """The frame without the empty columns that delimiters at the ends of lines make."""
    if _states_header(options) or "usecols" in options:
        return frame
    while re.fullmatch(r"Unnamed: [1-9]\d*", "".join(frame.columns[-1:])):
        if frame.iloc[:, -1].replace("", None).notna().any():
            raise ValueError(
                "a column has values and no name. Pass skiprows= if there is a title above the "
                f"header, or header=0 to keep the column as {frame.columns[-1]!r}."
            )
        frame = frame.iloc[:, :-1].copy()
    return frame


def _has_full_rows(data: bytes, frame: Any, sep: str) -> bool:
    """Whether each row has a value and all its delimiters. pandas has refused any with more."""
    if frame.isna().all(axis=1).any():
        return False
    quoted = 0
    if b'"' in data:
        words = (cells.dropna().tolist() for _, cells in frame.items() if cells.dtype.kind == "O")
        quoted = sum("".join(map(str, cells)).count(sep) for cells in (frame.columns, *words))
    return data.count(sep.encode()) - quoted == (len(frame) + 1) * (frame.shape[1] - 1)


def check_rows(data: bytes, frame: Any, width: int, options: dict[str, Any]) -> set[int]:
    """Refuse short rows, and blank ones that may be data. Gives the lines to skip.

    `width` counts the empty columns too, which `frame` no longer has.
    """
    sep, skips = delimiter(options), options.get("skip_blank_lines")
    own_rows = {"comment", "dialect", "index_col", "lineterminator", "on_bad_lines", "skipfooter"}
    if not sep or options.keys() & own_rows or _states_header(options) or skips is False:
        return set()
    may_hide_gaps = options.keys() & {"usecols", "converters", "keep_default_na", "na_filter"}
    may_lack_rows = frame.shape[1] == 1 and re.search(r"\n\s*\n", data.decode())
    if not (may_hide_gaps or may_lack_rows or frame.iloc[:, -1].hasnans):
        return set()
    is_plain = options.keys() <= {"sep", "delimiter"} and sep in ",;\t|"
    if is_plain and frame.shape[1] == width > 1 and _has_full_rows(data, frame, sep):
        return set()
    # pandas pads a short row in silence. A line number after each row shows where it ends.
    lines = data.decode().rstrip("\r\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    blanks = " \t".replace(sep, "")  # pandas skips a line of these.
    marked = (f"{line}{sep}{n}" if line.strip(blanks) else "" for n, line in enumerate(lines, 1))
    cells = _cells("\n".join(marked).encode(), options, options.get("nrows"))
    filled = cells != ""
    widths = cells.shape[1] - 1 - filled[:, ::-1].argmax(1)
    numbers = cells[np.arange(len(cells)), widths].astype(int)
    is_blank, named = filled.sum(1) == 1, np.flatnonzero(filled[0, :-1]).max(initial=0) + 1
    blank = numbers[is_blank & (widths > 1)].tolist()
    if widths[0] == 1:  # In a table of one column, a missing value is a blank line.
        blank = [n + 1 for n in numbers[:-1].tolist() if not lines[n].strip()]
    if blank and not skips:
        raise ValueError(
            f"line {blank[0]} is empty, so it is a blank row or a row of missing values. Pass "
            "skip_blank_lines=True to leave such rows out, or False to keep them."
        )
    for row in np.flatnonzero((widths < named) & ~is_blank)[:1]:
        raise ValueError(
            f"line {numbers[row]} has {widths[row]} fields, and the header has {named}. If the "
            "file is not cut short, pass skipfooter= or comment= for notes, or header=0 to take "
            "the absent fields as missing."
        )
    return set(blank)


def is_text(series: Any) -> bool:
    return series.dtype.kind == "O" and isinstance(next(iter(series.dropna()[:1]), None), str)


def has_padded_number(data: bytes, sep: str) -> bool:
    """Whether a field may start with a zero and another digit. A regular expression is slower."""
    mark = sep.encode()[-1]
    for start in range(0, len(data), _CHUNK):
        codes = np.frombuffer(data, np.uint8)[start : start + _CHUNK + 2]
        before, after = codes[:-2], codes[2:]
        # A rough test of all bytes leaves few for the exact one.
        may_start = before <= ord(",")
        if mark > ord(","):
            may_start |= before == mark
        places = np.flatnonzero(may_start & (codes[1:-1] == ord("0")) & (after >= ord("0")))
        is_start = (before[places] <= ord('"')) | (before[places] == mark)  # Or a blank.
        if (is_start & (after[places] <= ord("9"))).any():
            return True
    return False


def check_numbers(frame: Any, data: bytes, options: dict[str, Any], source: str) -> None:
    """Refuse numbers that may be text, and warn of text that may be numbers."""
    numeric = [name for name, dtype in frame.dtypes.items() if dtype.kind in "iuf"]
    if numeric and has_padded_number(data, delimiter(options) or "\t"):
        whole = [name for name in numeric if (frame[name].round() == frame[name]).any()]
        spelled = options | {"dtype": dict.fromkeys(whole, str)}
        for name, cells in read_frame(data, spelled)[whole].items() if whole else ():
            for cell in cells[cells.str.fullmatch(r"\s*0\d+\s*", na=False)][:1]:
                raise ValueError(
                    f"{cell!r} in the column {name!r} would lose its leading zero. Pass "
                    f"converters={{{name!r}: str}} to keep it, or int in place of str."
                )
    strays = {}
    for name, series in frame.items():
        if series.dtype.kind != "O":
            continue
        sample = [cell for cell in series.array[:_SAMPLE].tolist() if isinstance(cell, str)]
        if sample and sum(bool(re.fullmatch(_NUMBER_LIKE, x)) for x in sample) >= len(sample) / 2:
            for row, cell in series[~series.str.fullmatch(_PLAIN, na=True)][:1].items():
                strays[name] = row, cell
    rows = {row for row, _ in strays.values()}
    is_words = not any(re.fullmatch(_NUMBER_LIKE, cell) for _, cell in strays.values())
    if len(strays) > 1 and len(rows) == 1 and is_words and not (numeric or _states_header(options)):
        raise ValueError(
            f"row {min(rows)} has text in every column of numbers, as a second header or a row of "
            "units does. Pass skiprows= to leave it out, or header=0 to keep it."
        )
    for name, (row, cell) in strays.items():
        message = (
            f"{source}: the column {name!r} stays text because of {cell!r} in row {row}. If it "
            "holds numbers, pass decimal=, thousands=, na_values= or converters=."
        )
        warnings.warn(message, UserWarning, stacklevel=4)
