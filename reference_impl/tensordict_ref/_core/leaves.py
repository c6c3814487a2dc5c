"""Which classes count as leaves, and which as containers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from torch import Tensor

from . import builtin
from .node import Node

IsLeaf: TypeAlias = Callable[[type], bool]


def is_tensor_collection(datatype: Any) -> bool:
    """Return whether an object or a class is a tensordict or a tensorclass."""
    if type(datatype) is Tensor:  # An `isinstance` that fails is slow.
        return False
    return issubclass(datatype, Node) if isinstance(datatype, type) else isinstance(datatype, Node)


def default_is_leaf(cls: type) -> bool:
    """Return whether values of a class are leaves, leaving out non-tensor data."""
    return not issubclass(cls, Node)


def is_leaf_nontensor(cls: type) -> bool:
    """Return whether values of a class are tensors or non-tensor data."""
    return cls._is_non_tensor if issubclass(cls, Node) else issubclass(cls, Tensor)


def is_branch(value: Any) -> bool:
    """Whether `value` is a node that can have entries."""
    return isinstance(value, Node) and not value._is_non_tensor


def grad_of(leaf: Tensor) -> Tensor | None:
    # Reading `.grad` of any other tensor gives None, with a warning.
    return leaf.grad if leaf.is_leaf or leaf.retains_grad else None


def is_tensorclass(obj: Any) -> bool:
    """Tell whether an object is a tensorclass or an instance of one."""
    cls = obj if isinstance(obj, type) else type(obj)
    if issubclass(cls, Node) and cls._is_non_tensor:
        return not issubclass(cls, builtin.TensorDictBase)
    return _is_record_class(cls)


def is_record(node: Any) -> bool:
    return _is_record_class(type(node))


def _is_record_class(cls: type) -> bool:
    # Asking a class for an attribute that it lacks is slow.
    return cls is not builtin.TensorDict and getattr(cls, "_is_tensorclass", False)


def is_stack(node: Any) -> bool:
    return isinstance(node, builtin.LazyStackedTensorDict)


def is_non_tensor(data: Any) -> bool:
    """Tell whether a value is non-tensor data."""
    return isinstance(data, Node) and data._is_non_tensor


def itself(leaf: Tensor) -> Tensor:
    return leaf


def detached(leaf: Tensor) -> Tensor:
    return leaf.detach()


def data_of(leaf: Tensor) -> Tensor:
    return leaf.data


# A tree that is mapped with one of these shares all its tensors, and so its non-tensor data too.
ALIASING = (itself, detached, data_of)
