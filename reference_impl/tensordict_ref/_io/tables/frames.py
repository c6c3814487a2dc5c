"""The columns of a pandas DataFrame."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from .columns import EXACT_INTEGERS, nanoseconds, object_array
from .libraries import require


def frame_columns(frame: Any, is_ours: bool = False) -> Iterator[tuple[str, Any]]:
    """Each name and column. Unless the frame `is_ours`, no tensor may share its memory."""
    pandas = require("pandas")
    for label, series in frame.items():
        name = str(label)
        if isinstance(series.dtype, pandas.CategoricalDtype):
            yield name, _marked(series.cat.codes.to_numpy(), is_ours)
        elif isinstance(series.dtype, pandas.DatetimeTZDtype):
            yield name, nanoseconds(name, series.dt.tz_convert(None).to_numpy())
        elif _would_round(series):
            yield name, series.to_numpy(object, na_value=None)
        else:
            values = _marked(series.to_numpy(), is_ours)
            yield name, nanoseconds(name, values) if values.dtype.kind == "M" else values


def _marked(values: np.ndarray, writable: bool) -> np.ndarray:
    view = values.view()
    with contextlib.suppress(ValueError):  # Arrow's memory stays read-only.
        view.flags.writeable = writable
    return view


def _would_round(series: Any) -> bool:
    """Whether it has integers that a float cannot hold, and a gap that only a float can."""
    if isinstance(series.dtype, np.dtype) or series.dtype.kind not in "iu" or not series.hasnans:
        return False
    return bool(((series > EXACT_INTEGERS) | (series < -EXACT_INTEGERS)).any())


def as_frame(columns: dict[str, Any]) -> Any:
    pandas = require("pandas")

    def series(values: Any) -> Any:
        if isinstance(values, np.ndarray):
            return values
        return pandas.Series(object_array(values)).infer_objects()

    return pandas.DataFrame({name: series(values) for name, values in columns.items()}, copy=True)
