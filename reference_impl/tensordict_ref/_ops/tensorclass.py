"""The methods of every tensordict that concern dataclasses and tensorclasses."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Sequence
from typing import Any

from torch import Size, Tensor

from .._core import builtin
from .._core.aliases import Device
from .._core.batch import check_batch_options, with_batch_size
from .._core.builtin import T
from .._core.leaves import is_tensorclass
from .._core.node import Node
from .conversion.building import from_any


def from_dataclass(
    cls: type[T],
    dataclass: Any,
    *,
    dest_cls: type | None = None,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    as_tensorclass: bool = False,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
) -> T:
    """Build a tensordict with one entry for each field of a dataclass instance."""
    if as_tensorclass:
        return builtin.from_dataclass(
            dataclass,
            dest_cls=dest_cls,
            auto_batch_size=auto_batch_size,
            batch_dims=batch_dims,
            batch_size=batch_size,
            device=device,
        )
    if not dataclasses.is_dataclass(dataclass):
        raise TypeError(f"Expected an instance of a dataclass, and got {dataclass!r}.")
    check_batch_options(auto_batch_size, batch_size)
    fields = dataclasses.fields(dataclass)
    if isinstance(dataclass, type):
        message = f"Pass an instance of {dataclass.__name__}, or as_tensorclass=True."
        if is_tensorclass(dataclass) or not all(hasattr(dataclass, f.name) for f in fields):
            raise TypeError(message)
        warnings.warn(f"{message} From 0.17 a class is an error.", FutureWarning, stacklevel=2)
    values: dict[str, Any] = {field.name: getattr(dataclass, field.name) for field in fields}
    if isinstance(dataclass, Node):
        values = dict(dataclass._items())
    entries = {name: from_any(value, batch_size=batch_size) for name, value in values.items()}
    result = builtin.TensorDict(entries, batch_size, device)
    return cls._adopt_input(with_batch_size(result, auto_batch_size, batch_dims, batch_size))


def attrs(
    self: T,
    *,
    fields: Sequence[str] = ("device", "dtype", "shape"),
    num_threads: int | None = None,
) -> T:
    """Return a tensordict that holds a description of each tensor in its place."""
    entries: dict[str, Any] = {}
    for key, value in self._items():
        if isinstance(value, Tensor):
            entries[key] = builtin.TensorAttrs.from_tensor(value, fields=fields)
        elif value._is_non_tensor:
            entries[key] = builtin.NonTensorData._new(value._content(), Size(), None, None)
        else:
            entries[key] = value.attrs(fields=fields)
    return self._like(entries, Size(), None, None)
