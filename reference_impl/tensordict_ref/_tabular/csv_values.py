"""The cells of a CSV file that pandas would misread, or take for text without a word."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .columns import EXACT_INTEGERS

# Says where a row is, for a message.
Locate = Callable[[int], str]

_SPACES = "[ '\u2019\u00a0\u202f]"
_PLAIN = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_AMOUNT = r"[+-]?[$€£¥] ?[+-]?\d[\d.,]*|[+-]?\d[\d.,]* ?[$€£¥%]"


def _spelling(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]|{_SPACES})\d{{3}})+"
    whole = rf"(?:{grouped}|\d+)"
    return rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def _cells(series: Any) -> Any:
    """The cells that are not missing, as text."""
    return series.dropna().astype(str).str.strip().str.replace("\u2212", "-")  # The minus sign.


def _marks(cells: Any) -> set[str]:
    """The decimal marks with which every cell is a number."""
    return {
        mark
        for mark, pattern in _SPELLINGS.items()
        if cells[:1].str.fullmatch(pattern).all() and cells.str.fullmatch(pattern).all()
    }


def read_local_numbers(frame: Any, raw: Any, doubt_points: bool, locate: Locate) -> None:
    """Convert the columns of `frame` that have decimal commas or marks between thousands.

    `raw` holds their text. A column such as `1,234` follows the file's other columns.
    """
    columns = {name: _cells(series) for name, series in raw.items()}
    marks = {name: _marks(cells) for name, cells in columns.items()}
    used = {
        mark
        for name, cells in columns.items()
        for mark in ".,"
        if marks[name] == {mark} and cells.str.contains(mark, regex=False).any()
    }
    for name, cells in columns.items():
        marked = cells[cells.str.contains(f"[.,]|{_SPACES}" if used else "[.,]")]
        possible = marks[name]
        if marked.empty or not possible:
            continue
        if len(possible) == 1 and not marked.str.contains(",").any() and possible != used:
            continue  # Plain numbers, or text such as 192.168.100.200.
        if len(possible) == 2:
            if len(used) == 1:
                possible = used
            elif doubt_points or marked.str.contains(",").any():
                raise ValueError(
                    f"{marked.iloc[0]!r} in the column {name!r} ({locate(marked.index[0])}) has "
                    "a decimal mark or a mark between thousands. Pass decimal= or thousands=."
                )
            else:
                continue
        (mark,) = possible
        digits = cells.str.replace(rf"[^\deE+\-{mark}]", "", regex=True).str.replace(mark, ".")
        frame[name] = _numbers(digits)


def _numbers(cells: Any) -> Any:
    is_whole = cells.str.fullmatch(r"[+-]?\d{1,18}").all()
    return cells.astype(object).astype("int64" if is_whole else "float64")


def is_text(series: Any) -> bool:
    return series.dtype.kind == "O" and isinstance(next(iter(series.dropna()[:1]), None), str)


def check_text_columns(frame: Any, names: list[Any], source: str, locate: Locate) -> None:
    """Refuse a row of text among numbers, and warn of other numbers that have been left as text."""
    strays, notes = {}, []
    for name in names:
        cells = _cells(frame[name])
        others = cells[~cells.str.fullmatch(_PLAIN)]
        if others.empty:
            if frame[name].str.contains("\u2212").any():
                frame[name] = _numbers(cells)
            continue
        where = f"{others.iloc[0]!r} in the column {name!r} ({locate(others.index[0])})"
        if _marks(cells):
            notes.append(f"{where} looks like a number. Pass decimal= or thousands= if it is one")
        elif others.str.fullmatch(_AMOUNT).all():
            notes.append(f"{where} has a unit. Pass converters= to read it as a number")
        elif 2 * len(others) <= len(cells):
            strays[name] = set(others.index)
            notes.append(f"{where} is no number. Pass na_values= if it means a missing one")
    has_numbers = any(dtype.kind in "iuf" for dtype in frame.dtypes)
    if len(strays) > 1 and not has_numbers and (rows := set.intersection(*strays.values())):
        raise ValueError(
            f"{locate(min(rows))} has text in every column of numbers, as a second header or a "
            "row of units does. Pass skiprows= to leave it out, or header=0 to keep it."
        )
    for note in notes:
        warnings.warn(f"{source}: {note}. The column stays text.", UserWarning, stacklevel=5)


def may_be_rounded(series: Any) -> bool:
    """Whether this could be a column of large integers that a gap has turned into floats."""
    return series.dtype.kind == "f" and series.hasnans and (series.abs() >= EXACT_INTEGERS).any()


def restore_integers(frame: Any, raw: Any) -> None:
    for name, series in raw.items():
        if _cells(series).str.fullmatch(r"[+-]?\d+").all():
            exact = [int(cell) if isinstance(cell, str) else None for cell in series]
            frame[name] = np.array(exact, dtype=object)
