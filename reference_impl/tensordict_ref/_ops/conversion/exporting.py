"""Tensordicts as arrays, named tuples and structured arrays."""

from __future__ import annotations

from collections import namedtuple
from typing import Any

import numpy as np
from torch import Tensor


def as_arrays(value: Any) -> Any:
    if isinstance(value, Tensor):
        return tuple(row.numpy() for row in value.unbind()) if value.is_nested else value.numpy()
    if value._is_non_tensor:
        return _content(value)
    return {key: as_arrays(item) for key, item in value._items()}


def _content(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tensordicts") else value.data


def as_namedtuple(value: Any, cls: Any, is_root: bool = False) -> Any:
    if isinstance(value, Tensor):
        return value
    if value._is_non_tensor:
        return _content(value)
    fields = {key: as_namedtuple(item, cls) for key, item in value._items()}
    if cls is not None:
        try:
            return cls(**fields)
        except TypeError:
            if is_root:
                raise
    return namedtuple("GenericDict", fields)(**fields)


def as_struct_array(node: Any) -> np.ndarray:
    size = tuple(node._batch_size)
    fields = {key: _field(value, size) for key, value in node._items()}
    dtype = [(key, array.dtype, array.shape[len(size) :]) for key, array in fields.items()]
    result = np.empty(size, dtype)
    for key, array in fields.items():
        result[key] = array
    return result


def _field(value: Any, size: tuple[int, ...]) -> np.ndarray:
    if isinstance(value, Tensor):
        return value.numpy(force=True)
    if not value._is_non_tensor:
        return as_struct_array(value)
    content = _content(value)
    per_row = isinstance(content, np.ndarray) and content.shape[: len(size)] == size
    array = np.asarray(content if per_row else value.tolist())
    return array.astype(np.result_type(array, "U10")) if array.dtype.kind == "U" else array
