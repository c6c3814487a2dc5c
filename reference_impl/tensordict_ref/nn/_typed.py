"""Modules whose input and output are tensorclasses."""

from __future__ import annotations

import dataclasses
import typing
from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from torch import nn

from .._base import TensorDictBase
from .._core import builtin
from .._core.keys import Key, Path, as_key
from .._core.leaves import is_tensorclass
from .._core.node import Node
from ._base import TensorDictModuleBase
from ._dispatch import dispatch

InputClass = TypeVar("InputClass")
OutputClass = TypeVar("OutputClass")


class TensorClassModuleBase(Generic[InputClass, OutputClass], ABC, nn.Module):
    """The base of modules that take one tensorclass and return another."""

    input_type: type[InputClass]
    output_type: type[OutputClass]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for base in vars(cls).get("__orig_bases__", ()):
            origin, types = typing.get_origin(base), typing.get_args(base)
            if origin and issubclass(origin, TensorClassModuleBase) and len(types) == 2:
                cls.input_type, cls.output_type = types

    @abstractmethod
    def forward(self, x: InputClass) -> OutputClass:
        """Compute the output from the input."""

    def as_td_module(self) -> TensorClassModuleWrapper:
        """Return this module as one that takes and returns a tensordict."""
        return TensorClassModuleWrapper(self)


class TensorClassModuleWrapper(TensorDictModuleBase):
    """Let a module of tensorclasses take and return a tensordict."""

    def __init__(self, module: TensorClassModuleBase[Any, Any]) -> None:
        super().__init__()
        for role in ("input_type", "output_type"):
            if not _is_tensorclass(getattr(module, role, None)):
                raise ValueError(
                    f"The {role} of {type(module).__name__} is not a tensorclass. "
                    "Derive it from TensorClassModuleBase[Input, Output], with two tensorclasses."
                )
        self.tc_module = module
        self.in_keys = _field_keys(module.input_type)
        self.out_keys = _field_keys(module.output_type)

    @dispatch(auto_batch_size=False)
    def forward(self, tensordict: Any, *args: Any, **kwargs: Any) -> TensorDictBase:
        """Call the module on the input's fields, and return its output's."""
        out = kwargs.pop("tensordict_out", None)
        if args or kwargs:
            raise TypeError("TensorClassModuleWrapper takes only a tensordict and tensordict_out.")
        typed = _as_class(self.tc_module.input_type, tensordict)
        try:
            output = self.tc_module(typed)
        except (TypeError, AttributeError) as error:
            missing = [key for key in self.in_keys if tensordict.get(key, None) is None]
            if not missing:
                raise
            name = type(self.tc_module).__name__
            raise KeyError(f"{name} needs {missing}, which its input lacks.") from error
        return _as_plain(output) if out is None else out.update(_as_plain(output))


def _is_tensorclass(cls: Any) -> bool:
    return isinstance(cls, type) and is_tensorclass(cls)


def _fields(cls: Any) -> dict[str, Any]:
    """The annotation of each field."""
    try:
        hints = typing.get_type_hints(cls)
    except NameError:  # Text annotations that name local classes.
        hints = {}
    return {field.name: hints.get(field.name, field.type) for field in dataclasses.fields(cls)}


def _field_keys(cls: type, prefix: Path = ()) -> list[Key]:
    keys: list[Key] = []
    for name, annotation in _fields(cls).items():
        path = (*prefix, name)
        keys += _field_keys(annotation, path) if _is_tensorclass(annotation) else [as_key(path)]
    return keys


def _as_class(cls: Any, node: Any) -> Any:
    entries = {}
    for name, annotation in _fields(cls).items():
        value = node._get(name)
        if value is not None:
            nested = _is_tensorclass(annotation) and isinstance(value, Node)
            entries[name] = _as_class(annotation, value) if nested else value
    return cls.from_tensordict(_dense(node, entries))


def _as_plain(value: Any) -> Any:
    if not isinstance(value, Node) or value._is_non_tensor:
        return value
    return _dense(value, {key: _as_plain(child) for key, child in value._unwrapped()._items()})


def _dense(like: Node, entries: dict[str, Any]) -> Any:
    return builtin.TensorDict._new(entries, like._batch_size, like._names, like._device)
