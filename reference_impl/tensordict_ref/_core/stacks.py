"""Lazy stacks, as far as the methods of every topic need to build and recognize them."""

from __future__ import annotations

from typing import Any

import torch
from torch import Size, Tensor

from . import builtin
from .dims import with_dim
from .errors import IndexRuntimeError
from .keys import Path, as_key
from .member_tensors import common_shape
from .node import Node


def stack_lazily(members: list[Any], dim: int, name: str | None = None) -> Any:
    """The unchecked constructor. Non-tensor data and tensorclasses keep their nature."""
    first = members[0]
    if first._is_non_tensor:
        return builtin.NonTensorStack._of(members, dim, name)
    is_tensorclass = first._unwrapped() is not first and not isinstance(
        first, builtin.TensorDictBase
    )
    if is_tensorclass and all(type(member) is type(first) for member in members):
        return first._wrap(stack_lazily([member._tensordict for member in members], dim, name))
    return builtin.LazyStackedTensorDict._of(members, dim, name)


def checked_stack_dim(members: list[Any], dim: int, strict_shape: bool) -> int:
    """`dim` counted from the front, once it is sure that these can be stacked along it."""
    check_members(members)
    first = members[0]
    shape, device = first._batch_size, first._device
    for member in members:
        size = member._batch_size
        if size != shape and (strict_shape or len(size) != len(shape)):
            raise RuntimeError(f"Cannot stack the batch sizes {list(shape)} and {list(size)}.")
        if member._device != device and not first._is_non_tensor:
            raise RuntimeError(f"Cannot stack the devices {device} and {member._device}.")
    if not -len(shape) - 1 <= dim <= len(shape):
        raise IndexRuntimeError(
            f"The stack dimension {dim} is out of range for {len(shape) + 1} batch dimensions."
        )
    return dim % (len(shape) + 1)


def check_device(members: list[Any], device: Any) -> None:
    """Refuse a device that the members are not on: a stack holds them as they are."""
    wanted = torch.device(device)
    for member in members:
        found = [member._device] if member._device else [leaf.device for leaf in member._tensors()]
        for own in found:
            if own.type != wanted.type or wanted.index not in (None, own.index or 0):
                raise ValueError(
                    f"device is {wanted}, and a member is on {own}. Call to() on the stack instead."
                )


def check_members(members: list[Any]) -> None:
    for member in members:
        if not isinstance(member, Node):
            raise TypeError(f"A lazy stack holds tensordicts, not a {type(member).__name__}.")


def is_uneven(node: Node) -> bool:
    """Whether the parts of `node` differ in their keys or shapes, at any depth."""
    outlines = [_peek_shape(part) for (part,) in node._parts()]
    return any(outline != outlines[0] for outline in outlines[1:])


def _peek_shape(value: Any) -> Any:
    if isinstance(value, Tensor):
        return shape_of(value)
    if value._is_non_tensor:
        return None
    return value._batch_size, [
        {key: _peek_shape(item) for key, item in part._items()} for (part,) in value._parts()
    ]


def shape_of(tensor: Tensor) -> Size:
    if not tensor.is_nested:
        return tensor.shape
    return with_dim(common_shape([row.shape for row in tensor.unbind()]), 0, tensor.size(0))


def exclusive_keys(node: Node) -> set[str]:
    """The keys that only some members of a lazy stack have. `_keys` leaves them out."""
    if not node._has_members():
        return set()
    keys = [part._keys() for (part,) in node._parts()]
    if keys[1:] == keys[:-1]:
        return set()
    return set().union(*keys) - set(keys[0]).intersection(*keys)


def exclusive_key_error(method: str, path: Path) -> RuntimeError:
    return RuntimeError(
        f"Only some members of the lazy stack have {as_key(path)!r}, and {method}() would lose it. "
        "Exclude the key, or call to_tensordict() to keep just the common ones."
    )
