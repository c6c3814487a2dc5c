"""Tensordicts as arrays, named tuples, structured arrays and lists."""

from __future__ import annotations

from collections import namedtuple
from typing import Any, Literal

import numpy as np
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.leaves import is_tensorclass


def numpy(self: T) -> dict[str, Any]:
    """Return the entries as nested dicts of NumPy arrays."""
    return _as_arrays(self)


def to_namedtuple(self: T, dest_cls: type | None = None) -> tuple[Any, ...]:
    """Return the entries as nested named tuples."""
    if is_tensorclass(self):
        return tuple(_as_namedtuple(value, dest_cls) for _, value in self._items())
    return _as_namedtuple(self, dest_cls, is_root=True)


def to_struct_array(self: T) -> np.ndarray:
    """Return a NumPy structured array with one field for each entry."""
    size = tuple(self._batch_size)
    fields = {key: _field(value, size) for key, value in self._items()}
    dtype = [(key, array.dtype, array.shape[len(size) :]) for key, array in fields.items()]
    result = np.empty(size, dtype)
    for key, array in fields.items():
        result[key] = array
    return result


def tolist(
    self: T,
    *,
    convert_nodes: bool = True,
    convert_tensors: bool | Literal["numpy"] = False,
    tolist_first: bool = False,
    as_linked_list: bool = False,
) -> Any:
    """Return one dict for each batch position, in nested lists."""
    if convert_tensors and not convert_nodes:
        raise TypeError("convert_tensors needs convert_nodes=True.")

    def rows(node: Any) -> Any:
        if node._batch_size:
            return [rows(row) for row in node.unbind(0)]
        if not convert_nodes:
            return node
        return node.to_dict(convert_tensors=convert_tensors, tolist_first=tolist_first)

    result = rows(self)
    return builtin.LinkedList(result, td=self) if as_linked_list and self._batch_size else result


def _as_arrays(value: Any) -> Any:
    if isinstance(value, Tensor):
        return tuple(row.numpy() for row in value.unbind()) if value.is_nested else value.numpy()
    if value._is_non_tensor:
        return _content(value)
    return {key: _as_arrays(item) for key, item in value._items()}


def _content(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tensordicts") else value.data


def _as_namedtuple(value: Any, cls: Any, is_root: bool = False) -> Any:
    if isinstance(value, Tensor):
        return value
    if value._is_non_tensor:
        return _content(value)
    fields = {key: _as_namedtuple(item, cls) for key, item in value._items()}
    if cls is not None:
        try:
            return cls(**fields)
        except TypeError:
            if is_root:
                raise
    return namedtuple("GenericDict", fields)(**fields)


def _field(value: Any, size: tuple[int, ...]) -> np.ndarray:
    if isinstance(value, Tensor):
        return value.numpy(force=True)
    if not value._is_non_tensor:
        return to_struct_array(value)
    content = _content(value)
    per_row = isinstance(content, np.ndarray) and content.shape[: len(size)] == size
    array = np.asarray(content if per_row else value.tolist())
    return array.astype(np.result_type(array, "U10")) if array.dtype.kind == "U" else array
