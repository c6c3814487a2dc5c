"""Tensordicts from tuples, dataclasses, lists of dicts and structured arrays."""

from __future__ import annotations

import dataclasses
import sys
import warnings
from collections import UserDict
from collections.abc import Iterable, Sequence
from typing import Any, overload

import numpy as np
import torch
from torch import Size, Tensor

from ..._core import aliases, builtin
from ..._core.aliases import Device
from ..._core.batch import check_batch_options, with_batch_size
from ..._core.builtin import T
from ..._core.leaves import is_tensorclass
from ..._core.node import Node


@overload
def from_any(obj: Tensor, **options: Any) -> Tensor: ...
@overload
def from_any(obj: T, **options: Any) -> T: ...
@overload
def from_any(obj: dict[Any, Any] | tuple[Any, ...], **options: Any) -> builtin.TensorDict: ...
@overload
def from_any(obj: object, **options: Any) -> Any: ...
def from_any(  # type: ignore[misc]
    obj: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
) -> Any:
    """Convert a dict, tuple, dataclass, table or file to a tensordict, at every depth."""
    if isinstance(obj, (Tensor, Node)):
        return obj if device is None else obj.to(device)  # type: ignore[union-attr]
    if isinstance(obj, (dict, UserDict)):
        auto = auto_batch_size and batch_size is None
        return _from_fields(obj.items(), auto, batch_dims, device, batch_size)
    if isinstance(obj, list):
        try:
            return torch.tensor(obj, device=device)
        except (TypeError, ValueError, RuntimeError):
            return builtin.NonTensorStack(*[builtin.NonTensorData(item) for item in obj])
    options: dict[str, Any] = {
        "auto_batch_size": auto_batch_size,
        "batch_dims": batch_dims,
        "device": device,
        "batch_size": batch_size,
    }
    if isinstance(obj, tuple):
        if type(obj).__module__ == "torch.return_types":
            message = "A result of torch gets the keys '0', '1', ... From 0.17 it gets its fields."
            warnings.warn(message, FutureWarning, stacklevel=3)
        return (from_namedtuple if hasattr(obj, "_fields") else from_tuple)(obj, **options)
    if dataclasses.is_dataclass(obj) and not is_tensorclass(obj):
        if not isinstance(obj, type) or all(hasattr(obj, f.name) for f in dataclasses.fields(obj)):
            return builtin.TensorDict.from_dataclass(obj, **options)
    elif isinstance(obj, np.ndarray) and obj.dtype.names:
        return from_struct_array(obj, **options)
    elif _is_instance(obj, "pandas", "DataFrame"):
        return builtin.TensorDict.from_pandas(obj, **options)
    elif _is_instance(obj, "h5py", "File"):
        stored = builtin.PersistentTensorDict(
            group=obj, batch_size=None if auto_batch_size else batch_size, device=device
        )
        return with_batch_size(stored, auto_batch_size, batch_dims, batch_size)
    return obj


def from_tuple(
    obj: tuple[Any, ...],
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
) -> builtin.TensorDict:
    """Build a tensordict whose keys are the positions in a tuple."""
    fields = [(str(position), item) for position, item in enumerate(obj)]
    return _from_fields(fields, auto_batch_size, batch_dims, device, batch_size)


def from_namedtuple(
    named_tuple: Any,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
) -> builtin.TensorDict:
    """Build a tensordict whose keys are the fields of a named tuple."""
    names = getattr(named_tuple, "__match_args__", None)  # torch's results have no `_fields`.
    if not isinstance(named_tuple, tuple) or names is None:
        raise TypeError(f"Expected a named tuple, and got a {type(named_tuple).__name__}.")
    return _from_fields(zip(names, named_tuple), auto_batch_size, batch_dims, device, batch_size)


def from_struct_array(
    struct_array: np.ndarray,
    *,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
) -> builtin.TensorDict:
    """Build a tensordict whose entries are the fields of a NumPy structured array."""
    check_batch_options(auto_batch_size, batch_size)
    if struct_array.dtype.names is None:
        raise TypeError(f"Expected a structured array, and got the dtype {struct_array.dtype}.")
    entries = {name: _field(struct_array[name]) for name in struct_array.dtype.names}
    size = struct_array.shape if batch_size is None else batch_size
    result = builtin.TensorDict(entries, size, device)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def from_list(
    cls: type[T],
    input: Sequence[Any],
    *,
    auto_batch_size: bool | None = None,
    batch_size: Sequence[int] | None = None,
    device: aliases.Device = None,
    batch_dims: int | None = None,
    names: Sequence[str | None] | None = None,
    lazy: bool | None = None,
) -> T:
    """Build a tensordict with one row for each dict of a list."""
    if batch_size is not None and (not len(batch_size) or batch_size[0] != len(input)):
        raise ValueError(f"batch_size {list(batch_size)} must start with the length, {len(input)}.")
    options: dict[str, Any] = {
        "auto_batch_size": auto_batch_size or (batch_dims is not None and batch_size is None),
        "batch_size": None if batch_size is None else batch_size[1:],
        "batch_dims": None if batch_dims is None else batch_dims - 1,
        "device": device,
    }
    rows = [_row(item, **options) for item in input]
    result: Any
    if lazy is None:
        result = builtin.TensorDict.maybe_dense_stack(rows)
    else:
        result = builtin.TensorDict.lazy_stack(rows) if lazy else builtin.TensorDict.stack(rows)
    if names is not None:
        result.names = names
    return result if is_tensorclass(result) else cls._adopt_input(result)


def _is_instance(value: Any, module: str, name: str) -> bool:
    """`isinstance`, for a class of a library that may not be installed."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _from_fields(
    fields: Iterable[tuple[Any, Any]],
    auto_batch_size: bool,
    batch_dims: int | None,
    device: Device,
    batch_size: Sequence[int] | None,
) -> Any:
    check_batch_options(auto_batch_size, batch_size)
    entries = {key: from_any(value, batch_size=batch_size) for key, value in fields}
    result = builtin.TensorDict(entries, batch_size, device)
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def _field(array: np.ndarray) -> Any:
    if array.dtype.names:
        return from_struct_array(array)
    if array.dtype.kind not in "biufc":
        return array
    # torch counts strides in elements, and has no negative ones.
    viewable = array.dtype.isnative and all(
        s >= 0 and s % array.itemsize == 0 for s in array.strides
    )
    return torch.from_numpy(array if viewable else array.astype(array.dtype.newbyteorder("="), "C"))


def _row(item: Any, batch_size: Sequence[int] | None, device: Device, **options: Any) -> Any:
    if not isinstance(item, Node):
        return builtin.TensorDict.from_dict(item, batch_size=batch_size, device=device, **options)
    row: Any = item
    if batch_size is not None and row._batch_size != Size(batch_size):
        row = row.copy()
        row.batch_size = batch_size
    return row if device is None else row.to(device)
