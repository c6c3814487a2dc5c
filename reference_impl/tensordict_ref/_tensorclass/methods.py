"""This topic's methods, as one base class."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import Size, Tensor

import tensordict_ref as lib

from .._core.node import Node
from .._shape.methods import ShapeMethods


class TensorclassMethods(ShapeMethods):
    @classmethod
    def _adopt(cls, tensordict: Any) -> Any:
        """What a class method returns for a tensordict that it has built."""
        return tensordict

    @classmethod
    def from_dataclass(
        cls,
        dataclass: Any,
        *,
        dest_cls: type | None = None,
        auto_batch_size: bool = False,
        batch_dims: int | None = None,
        as_tensorclass: bool = False,
        device: torch.device | str | int | None = None,
        batch_size: Sequence[int] | None = None,
    ) -> Any:
        """Build a tensordict with one entry for each field of a dataclass instance."""
        if as_tensorclass:
            return lib.from_dataclass(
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
            if lib.is_tensorclass(dataclass) or not all(hasattr(dataclass, f.name) for f in fields):
                raise TypeError(message)
            warnings.warn(f"{message} From 0.17 a class is an error.", FutureWarning, stacklevel=2)
        is_node = isinstance(dataclass, Node)
        values = dict(dataclass._items()) if is_node else field_values(dataclass)  # type: ignore[union-attr]
        result = lib.TensorDict(dict(lib.TensorDict.from_dict(values)._items()), batch_size, device)
        return cls._adopt(with_batch_size(result, auto_batch_size, batch_dims, batch_size))

    def attrs(
        self,
        *,
        fields: Sequence[str] = ("device", "dtype", "shape"),
        num_threads: int | None = None,
    ) -> Self:
        """Return a tensordict that holds a description of each tensor in its place."""
        entries: dict[str, Any] = {}
        for key, value in self._items():
            if isinstance(value, Tensor):
                entries[key] = lib.TensorAttrs.from_tensor(value, fields=fields)
            elif value._is_non_tensor:
                entries[key] = lib.NonTensorData._new(value._content(), Size(), None, None)
            else:
                entries[key] = value.attrs(fields=fields)
        return self._like(entries, Size(), None, None)


def field_values(instance: Any) -> dict[str, Any]:
    """The fields of a dataclass, with nested plain ones as dicts. Nothing is copied."""
    values = {field.name: getattr(instance, field.name) for field in dataclasses.fields(instance)}
    for name, value in values.items():
        if dataclasses.is_dataclass(value) and not isinstance(value, (type, Node)):
            values[name] = field_values(value)
    return values


def check_batch_options(auto_batch_size: bool, batch_size: Sequence[int] | None) -> None:
    if auto_batch_size and batch_size is not None:
        raise TypeError("Pass either auto_batch_size=True or batch_size, and not both.")


def with_batch_size(result: Any, auto: bool, batch_dims: int | None, batch_size: Any) -> Any:
    """`result`, with the longest batch size that fits if `auto` asks for that."""
    inner = result._unwrapped()
    is_ignored = batch_dims is not None and batch_size is None
    if auto:
        inner.auto_batch_size_(batch_dims)
    elif is_ignored and inner.copy().auto_batch_size_(batch_dims).batch_size:
        message = "batch_dims has no effect without auto_batch_size=True. From 0.17 it implies it."
        warnings.warn(message, FutureWarning, stacklevel=3)
    return result
