"""What a tensorclass declares, and what that makes of the values of its fields."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..._core.node import Node
from ..._core.values import admit, as_object
from .hints import alternatives, derives, evaluated

# The numbers that an annotation stands for.
_SCALARS: dict[Any, tuple[type, ...]] = {bool: (bool,), int: (int,), float: (int, float)}


class NoSuchFieldError(AttributeError, ValueError, TypeError):
    """A name that is no field. Which class callers catch depends on the method."""


class Options(NamedTuple):
    """The options that subclasses inherit."""

    autocast: bool = False
    nocast: bool = False
    tensor_only: bool = False
    frozen: bool = False
    shadow: bool = False
    skip_post_init_on_rebuild: bool = False
    cast_filter: Callable[..., bool] | None = None

    @property
    def conflict(self) -> bool:
        return self.autocast + self.nocast + self.tensor_only > 1


class Schema:
    """The fields of one class."""

    def __init__(self, cls: Any, options: Options) -> None:
        self.cls = cls
        self.options = options
        self.fields = {field.name: field for field in dataclasses.fields(cls)}
        self.init_vars = {
            name: field
            for name, field in cls.__dataclass_fields__.items()
            if field._field_type.name == "_FIELD_INITVAR"
        }
        self.hints = {name: evaluated(field.type, cls) for name, field in self.fields.items()}
        self.scalars = {
            name: tuple(kind for member in alternatives(hint) for kind in _SCALARS[member])
            for name, hint in self.hints.items()
            if all(isinstance(m, type) and m in _SCALARS for m in alternatives(hint))
        }
        self.has_post_init = hasattr(cls, "__post_init__")
        self.checks_results = self.has_post_init and not options.skip_post_init_on_rebuild

    def hint(self, name: str) -> Any:
        """The evaluated annotation of a field, which may name a class that was defined later."""
        if self.hints[name] is None:
            self.hints[name] = evaluated(self.fields[name].type, self.cls)
        return self.hints[name]

    def nested_class(self, name: str) -> Any:
        """The tensorclass that a field is annotated with, if there is just one."""
        members = alternatives(self.hint(name))
        return members[0] if len(members) == 1 and hasattr(members[0], "_schema") else None

    def no_such_field(self, name: Any) -> NoSuchFieldError:
        return NoSuchFieldError(
            f"{self.cls.__name__} has no field {name!r}. Its fields are {list(self.fields)}."
        )

    def cast(self, node: Node, name: str, value: Any) -> Any:
        """What the options make of a value for a field, before a tensordict converts it."""
        if self.options.autocast:
            return self._autocast(node, name, value)
        if self.options.tensor_only and isinstance(value, Mapping) and not isinstance(value, Node):
            return dict(value)
        if isinstance(value, (Tensor, Node)) or not self._keeps(node, name, value):
            return value
        return as_object(node, value)

    def _keeps(self, node: Node, name: str, value: Any) -> bool:
        """Whether a Python object is stored as it is, where a tensordict might convert it."""
        if self.options.tensor_only or isinstance(value, list):
            return False
        if self.options.nocast or not isinstance(value, (int, float, np.ndarray)):
            return True
        if not isinstance(value, self.scalars.get(name, ())):
            return False
        if not node._batch_size:
            warnings.warn(
                f"The number given for the field {name!r} of {self.cls.__name__} becomes a tensor. "
                "From 0.17 it stays a number. Pass a tensor, or use the option nocast.",
                FutureWarning,
                stacklevel=6,
            )
        return bool(node._batch_size)

    def _autocast(self, node: Node, name: str, value: Any) -> Any:
        target = self.hint(name)
        if derives(target, Node) and not target._is_non_tensor:
            if isinstance(value, dict):
                value = admit(node, name, value)
            if hasattr(target, "from_tensordict") and not isinstance(value, target):
                return target.from_tensordict(value) if isinstance(value, Node) else target(value)
            return value if isinstance(value, Node) else target(value)
        if derives(target, Node):
            return value if isinstance(value, Node) else target(value)
        if isinstance(value, Node) and value._is_non_tensor:
            return value
        if isinstance(value, dict):
            return as_object(node, value)
        if derives(target, Tensor):
            return torch.as_tensor(value)
        if target is np.ndarray:
            return as_object(node, np.asarray(value))
        if isinstance(target, type) and target not in (Any, object):
            return as_object(node, value if isinstance(value, target) else target(value))
        is_batched = isinstance(value, (Tensor, Node, int, float, np.ndarray))
        return value if is_batched else as_object(node, value)
