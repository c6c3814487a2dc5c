"""Tensorclasses from plain dataclasses."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Sequence
from typing import Any

import torch

from ..._core.batch import check_batch_options, with_batch_size
from ..._core.leaves import is_tensorclass
from ..._core.node import Node
from ..._core.values import admit
from .definition import check_exclusive, define
from .hints import evaluated
from .record import Record
from .schema import Options


def from_dataclass(
    obj: Any,
    *,
    dest_cls: type | None = None,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
    batch_size: Sequence[int] | None = None,
    frozen: bool = False,
    autocast: bool = False,
    nocast: bool = False,
    inplace: bool = False,
    shadow: bool = False,
    tensor_only: bool = False,
    device: torch.device | str | int | None = None,
) -> Any:
    """Convert a dataclass to a tensorclass, or an instance of one to an instance of the other."""
    if isinstance(obj, type) and is_tensorclass(obj):
        return obj
    if not dataclasses.is_dataclass(obj):
        raise TypeError(f"Expected a dataclass or an instance of one, and got {obj!r}.")
    options = Options(autocast, nocast, tensor_only, frozen, shadow)
    check_exclusive(options)
    if isinstance(obj, type):
        return _convert(obj, options) if inplace else _tensorclass_like(obj, options)
    check_batch_options(auto_batch_size, batch_size)
    if dest_cls is None:
        dest_cls = _tensorclass_like(type(obj), options)
    elif any(options):
        _check_flags(options, dest_cls)
    values = _field_values(obj)
    # The constructor takes no field with `init=False`, and the instance knows its value.
    names = getattr(getattr(dest_cls, "_constructor", None), "computed", ())
    computed = {name: values.pop(name) for name in names if name in values}
    result = dest_cls(**{"batch_size": batch_size, "device": device, **values})
    inner, schema = result._tensordict, result._schema
    for name, value in computed.items():
        if value is not None:  # Past the lock of a frozen class.
            inner._put(name, admit(inner, name, schema.cast(inner, name, value)))
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def _field_values(instance: Any) -> dict[str, Any]:
    """The fields of a dataclass, with nested plain ones as dicts. Nothing is copied."""
    values = {field.name: getattr(instance, field.name) for field in dataclasses.fields(instance)}
    for name, value in values.items():
        if dataclasses.is_dataclass(value) and not isinstance(value, (type, Node)):
            values[name] = _field_values(value)
    return values


def _check_flags(options: Options, dest_cls: Any) -> None:
    own = dest_cls._schema.options
    if lacking := [
        name for name, flag in options._asdict().items() if flag and not getattr(own, name)
    ]:
        raise TypeError(f"dest_cls has its own options, and {dest_cls.__name__} lacks {lacking}.")


def _tensorclass_like(source: Any, options: Options) -> Any:
    """A new tensorclass with the fields of `source`."""
    fields = {field.name: field for field in dataclasses.fields(source)}
    hints = {name: evaluated(field.type, source) or field.type for name, field in fields.items()}
    body = {**fields, "__annotations__": hints, "__module__": source.__module__}
    cls = type(f"{source.__name__}_tc", (Record,), body)
    define(cls, options, kw_only=all(field.kw_only for field in fields.values()))
    return cls


def _convert(cls: Any, options: Options) -> Any:
    """Have calls of `cls` give tensorclass instances.

    Python cannot add a base to the class, so they belong to a subclass, as those of `Path` do.
    """
    # Pickle finds the subclass by its qualified name.
    body = {"__module__": cls.__module__, "__qualname__": f"{cls.__qualname__}._tensorclass"}
    subclass: Any = type(cls.__name__, (cls, Record), {**body, "__doc__": cls.__doc__})
    define(subclass, options)
    for name, member in inspect.getmembers(subclass, inspect.ismethod):
        if not hasattr(cls, name):
            setattr(cls, name, member)
    cls._tensorclass, cls._is_tensorclass = subclass, True
    cls.__new__ = staticmethod(
        lambda asked, *_, **__: object.__new__(subclass if asked is cls else asked)
    )
    return cls
