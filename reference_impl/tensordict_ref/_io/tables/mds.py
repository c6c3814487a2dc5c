"""MosaicML Streaming datasets."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from torch import Tensor

from .columns import as_array
from .libraries import require

_ENCODINGS: tuple[tuple[Any, str], ...] = (
    (np.ndarray, "ndarray"),
    (int, "int"),
    (float, "float64"),
    (str, "str"),
    (bytes, "bytes"),
    ((list, dict), "json"),
)


def _cell(value: Any) -> Any:
    if isinstance(value, Tensor):
        array = as_array(value)
        if array.ndim:
            return array.astype(np.uint8) if array.dtype == bool else array
        return array[()] if array.dtype.kind == "f" else array.item()
    if value._is_non_tensor:
        return value.tolist()
    return value.to_dict(convert_tensors=True)


def _samples(td: Any) -> list[dict[str, Any]]:
    rows = td.unbind(0) if td._batch_size else [td]
    return [{key: _cell(value) for key, value in row._items()} for row in rows]


def _encoding(key: str, value: Any) -> str:
    if isinstance(value, np.generic) and value.dtype.kind in "iuf":
        return value.dtype.name
    for kind, encoding in _ENCODINGS:
        is_array = isinstance(value, np.ndarray)
        if isinstance(value, kind) and not (is_array and value.dtype.kind not in "iuf"):
            return encoding
    raise ValueError(f"MDS has no encoding for the {type(value).__name__} in {key!r}.")


def _inferred(samples: list[dict[str, Any]]) -> dict[str, str]:
    columns = {key: _encoding(key, value) for key, value in samples[0].items()}
    for number, sample in enumerate(samples):
        if uneven := sample.keys() ^ columns.keys():
            raise ValueError(f"Only one of the samples 0 and {number} has {min(uneven)!r}.")
    for key, encoding in columns.items():
        cells = [sample[key] for sample in samples]
        if {_encoding(key, cell) for cell in cells if cell is not None} != {encoding}:
            raise ValueError(f"The samples hold values of several types in {key!r}.")
        if any(cell is None for cell in cells):
            columns[key] = "json"  # The one encoding that has None and runs no code.
    return columns


def _check_encodings(samples: list[dict[str, Any]], columns: dict[str, str]) -> None:
    encode = require("streaming.base.format.mds.encodings").mds_encode
    for number, sample in enumerate(samples):
        for key, encoding in columns.items():
            try:
                encode(encoding, sample[key])
            except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
                message = f"Cannot write {key!r} of sample {number} as {encoding!r}: {error!r}"
                raise ValueError(message) from error


def write_mds(
    td: Any,
    columns: dict[str, str] | None,
    writer: Any,
    finish_writer: bool | None,
    options: dict[str, Any],
) -> None:
    streaming = require("streaming")
    samples = _samples(td)
    if not samples or not samples[0]:
        raise ValueError("The tensordict is empty, so there is nothing to write.")
    if writer is not None:
        columns = dict(zip(writer.column_names, writer.column_encodings))
    elif columns is None:
        columns = _inferred(samples)
    # A new writer may clear its folder, and no writer can take a sample back.
    _check_encodings(samples, columns)
    if writer is None:
        writer, finish_writer = streaming.MDSWriter(columns=columns, **options), True
    elif finish_writer is None and td._batch_size:
        message = "to_mds finishes the writer. From 0.17 it leaves it open. Pass finish_writer."
        warnings.warn(message, FutureWarning, stacklevel=3)
        finish_writer = True
    for sample in samples:
        writer.write(sample)
    if finish_writer:
        writer.finish()
