"""The sizes and dimensions that shape operations take, in any of their spellings."""

from __future__ import annotations

import operator
from typing import Any


def integers(method: str, values: tuple[Any, ...], keyword: Any = None) -> tuple[int, ...]:
    """Integers that were passed one by one, as one sequence, or as a keyword."""
    if keyword is not None:
        if values:
            raise TypeError(f"{method}() got its sizes both by position and by keyword.")
        values = (keyword,)
    if len(values) == 1 and not isinstance(values[0], int):
        return as_integers(values[0])
    return as_integers(values)


def as_integers(values: Any) -> tuple[int, ...]:
    """One integer or several, as a tuple."""
    if isinstance(values, int):
        return (values,)
    if getattr(values, "ndim", None) == 0 or not hasattr(values, "__iter__"):
        values = (values,)
    return tuple([value if isinstance(value, int) else operator.index(value) for value in values])


def as_arguments(sizes: tuple[int, ...]) -> tuple[Any, ...]:
    """Sizes as separate arguments, which torch reads faster than one tuple, but needs one of."""
    return sizes or ((),)
