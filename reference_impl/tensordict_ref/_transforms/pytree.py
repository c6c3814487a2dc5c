"""Tensordicts as pytrees, which is how `torch.func.grad` and `torch.export` see their leaves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from torch import Size, Tensor
from torch.utils import _pytree

import tensordict_ref as lib

from .._core.node import BatchExempt, Node
from .._params.uninitialized import is_lazy


@dataclass(frozen=True)
class Layout:
    """All of a node but its children. Two layouts are equal if their children pair up."""

    keys: tuple[str, ...]
    stack_dim: int | None
    # A node of the same kind, batch size, names and device, which holds no tensor.
    shell: Any = field(compare=False, repr=False)
    # Non-tensor entries, and every key in its order.
    objects: dict[str, Any] = field(compare=False, repr=False)
    order: tuple[str, ...] = field(compare=False, repr=False)
    # How many dimensions each child has beyond the batch, or None if it has no batch.
    ranks: tuple[int | None, ...] = field(compare=False, repr=False)


def register(cls: type) -> None:
    # No `serialized_type_name`: a name that upstream uses too would replace its registration.
    _pytree.register_pytree_node(cls, _flatten, _unflatten, flatten_with_keys_fn=_flatten_with_keys)


def members_of(node: Node) -> tuple[list[Any], int] | None:
    """The members and the stack dimension of a lazy stack, wrapped or not."""
    stack = node._unwrapped()
    if isinstance(stack, lib.LazyStackedTensorDict) and stack.tensordicts:
        return stack.tensordicts, stack.stack_dim
    return None


def restacked(like: Any, members: list[Any], stack_dim: int, name: str | None = None) -> Any:
    """A lazy stack of `members`, wrapped as `like` is."""
    cls = lib.NonTensorStack if like._is_non_tensor else lib.LazyStackedTensorDict
    stack = cls(*members, stack_dim=stack_dim, stack_dim_name=name)
    return stack if like._unwrapped() is like else like._wrap(stack)


def _flatten(node: Any) -> tuple[list[Any], Layout]:
    if node._is_non_tensor:
        return [], Layout((), None, node, {}, (), ())
    if stack := members_of(node):
        shell = node._by_part(lambda part: part._holding({}))
        return list(stack[0]), Layout((), stack[1], shell, {}, (), ())
    children, objects = {}, {}
    for key, value in node._items():
        if isinstance(value, Tensor) or not value._is_non_tensor:
            children[key] = value
        elif getattr(value, "_is_pytree_leaf", False):
            children[key] = value._content()
        else:
            objects[key] = value
    ndim = len(node._batch_size)
    shapes = [_shape(value) for value in children.values()]
    ranks = tuple(None if shape is None else len(shape) - ndim for shape in shapes)
    layout = Layout(tuple(children), None, node._holding({}), objects, tuple(node._keys()), ranks)
    return list(children.values()), layout


def _flatten_with_keys(node: Any) -> tuple[list[tuple[Any, Any]], Layout]:
    children, layout = _flatten(node)
    if layout.stack_dim is None:
        return [
            (_pytree.MappingKey(k), v) for k, v in zip(layout.keys, children, strict=True)
        ], layout
    return [(_pytree.SequenceKey(i), member) for i, member in enumerate(children)], layout


def _unflatten(values: Iterable[Any], layout: Layout) -> Any:
    values, shell = list(values), layout.shell
    if shell._is_non_tensor:
        return shell
    if layout.stack_dim is not None:
        stack_dim = min(layout.stack_dim, len(values[0]._batch_size))
        return restacked(shell, values, stack_dim, shell.names[layout.stack_dim])
    batch_size = _batch_size(values, layout)
    names = shell._names if len(batch_size) == len(shell._batch_size) else None
    device = shell._device
    if device is not None and any(getattr(v, "device", device) != device for v in values):
        device = None
    entries = dict(layout.objects)
    if batch_size != shell._batch_size:
        for key, value in entries.items():
            entries[key] = lib.NonTensorData._new(value._content(), batch_size, names, device)
    for key, value in zip(layout.keys, values, strict=True):
        if not isinstance(value, (Tensor, Node)):
            # torch builds trees of placeholders and flags, and expects to get them back.
            value = lib.NonTensorData._new(value, batch_size, names, device)
            vars(value)["_is_pytree_leaf"] = True
        entries[key] = value
    return shell._like({key: entries[key] for key in layout.order}, batch_size, names, device)


def _shape(value: Any) -> Size | None:
    if isinstance(value, Node):
        return value._batch_size
    exempt = isinstance(value, BatchExempt) or is_lazy(value)
    return value.shape if isinstance(value, Tensor) and not exempt else None


def _batch_size(values: list[Any], layout: Layout) -> Size:
    """The old batch size if it still fits; else what precedes each child's own dimensions."""
    old = layout.shell._batch_size
    pairs = [(_shape(value), rank) for value, rank in zip(values, layout.ranks, strict=True)]
    shaped = [(shape, rank or 0) for shape, rank in pairs if shape is not None]
    if all(shape[: len(old)] == old for shape, _ in shaped):
        return old
    sizes = [shape[: max(len(shape) - rank, 0)] for shape, rank in shaped]
    return sizes[0] if all(size == sizes[0] for size in sizes) else Size()
