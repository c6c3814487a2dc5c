"""Arrow tables, whose memory tensors can share."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.keys import Key
from .columns import as_array
from .libraries import require


def is_number(kind: Any) -> bool:
    types = require("pyarrow").types
    return types.is_integer(kind) or types.is_floating(kind) or types.is_boolean(kind)


def is_list(kind: Any) -> bool:
    pa = require("pyarrow")
    return pa.types.is_list(kind) or pa.types.is_large_list(kind)


def is_dense(kind: Any) -> bool:
    """Whether each value of this type is a tensor of one shape."""
    pa = require("pyarrow")
    if isinstance(kind, (pa.FixedShapeTensorType, pa.FixedSizeListType)):
        return is_dense(kind.value_type)
    return is_number(kind)


def arrow_array(key: Key, values: Any) -> Any:
    """An Arrow array of a 1-D NumPy array, or of a list of objects."""
    pa = require("pyarrow")
    if isinstance(values, list):
        values = [as_array(cell) if isinstance(cell, Tensor) else cell for cell in values]
    # pandas spells missing text as NaN.
    is_text = isinstance(values, list) and any(isinstance(cell, str) for cell in values)
    try:
        return pa.array(values, from_pandas=is_text)
    except (pa.ArrowException, OverflowError) as error:
        raise ValueError(f"Arrow cannot hold the values of {key!r}: {error}") from error


def tensor_array(key: Key, tensor: Tensor) -> Any:
    pa = require("pyarrow")
    if tensor.is_nested:
        return _jagged_array(key, tensor)
    flat = arrow_array(key, as_array(tensor).reshape(-1))
    if tensor.ndim == 1:
        return flat
    rows, *shape = tensor.shape
    kind = pa.fixed_shape_tensor(flat.type, shape, permutation=list(range(len(shape))))
    storage = pa.Array.from_buffers(kind.storage_type, rows, [None], children=[flat])
    return pa.ExtensionArray.from_storage(kind, storage)


def _jagged_array(key: Key, tensor: Any) -> Any:
    if tensor.layout != torch.jagged or isinstance(tensor.shape[1], int):
        raise ValueError(
            f"{key!r} must have layout=torch.jagged, with its ragged dimension at position 1."
        )
    if tensor.lengths() is not None:  # There are gaps between its rows.
        tensor = torch.nested.as_nested_tensor(list(tensor.unbind()), layout=torch.jagged)
    offsets = as_array(tensor.offsets().long())
    values = tensor_array(key, tensor.values())
    return require("pyarrow").LargeListArray.from_arrays(offsets, values)
