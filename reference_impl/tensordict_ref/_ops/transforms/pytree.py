"""Tensordicts as pytrees, which is how `torch.func.grad` and `torch.export` see their leaves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from torch import Size, Tensor
from torch.utils import _pytree

from ..._core import builtin
from ..._core.dims import Names
from ..._core.node import BatchExempt, Node
from ..._core.uninitialized import is_lazy


class Layout(NamedTuple):
    """All of a node but its children, in plain values: a strict export can keep no others."""

    keys: tuple[str, ...]
    stack_dim: int | None
    # The class that holds the entries, and then those that wrap it.
    classes: tuple[Any, ...]
    names: Names
    device: torch.device | None = None
    # -1 stands for a size that is symbolic.
    batch_size: tuple[int, ...] = ()
    # How many dimensions each child has beyond the batch, or None if it has no batch.
    ranks: tuple[int | None, ...] = ()
    # Every key in its order, with what `_describe` gives if the entry is non-tensor data.
    entries: tuple[tuple[str, Any], ...] = ()
    # The node itself, if it is non-tensor data.
    whole: Any = None

    def __eq__(self, other: object) -> bool:
        """Two layouts are equal if their children pair up."""
        if not isinstance(other, Layout):
            return False
        return self.keys == other.keys and self.stack_dim == other.stack_dim

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __hash__(self) -> int:
        return hash((self.keys, self.stack_dim))

    def __repr__(self) -> str:
        return f"Layout(keys={self.keys}, stack_dim={self.stack_dim})"


def register(cls: type) -> None:
    # No `serialized_type_name`: a name that upstream uses too would replace its registration.
    _pytree.register_pytree_node(cls, _flatten, _unflatten, flatten_with_keys_fn=_flatten_with_keys)


def members_of(node: Node) -> tuple[list[Any], int] | None:
    """The members and the stack dimension of a lazy stack, wrapped or not."""
    stack = node._unwrapped()
    if isinstance(stack, builtin.LazyStackedTensorDict) and stack.tensordicts:
        return stack.tensordicts, stack.stack_dim
    return None


def restacked(like: Any, members: list[Any], stack_dim: int, name: str | None = None) -> Any:
    """A lazy stack of `members`, wrapped as `like` is."""
    cls = builtin.NonTensorStack if like._is_non_tensor else builtin.LazyStackedTensorDict
    stack = cls(*members, stack_dim=stack_dim, stack_dim_name=name)
    return stack if like._unwrapped() is like else like._wrap(stack)


def _flatten(node: Any) -> tuple[list[Any], Layout]:
    if node._is_non_tensor:
        return [], Layout((), None, (), None, whole=node)
    if stack := members_of(node):
        return list(stack[0]), Layout((), stack[1], _classes(node), node._names)
    ndim = len(node._batch_size)
    children, entries = {}, []
    for key, value in node._items():
        description = None
        if isinstance(value, Tensor) or not value._is_non_tensor:
            children[key] = value
        elif getattr(value, "_is_pytree_leaf", False):
            children[key] = value._content()
        else:
            description = _describe(value, ndim)
        entries.append((key, description))
    shapes = [_shape(value) for value in children.values()]
    ranks = tuple(None if shape is None else len(shape) - ndim for shape in shapes)
    batch_size = tuple(node._batch_size)
    if any(rank is not None for rank in ranks):
        batch_size = _without_symbols(batch_size)
    return list(children.values()), Layout(
        tuple(children),
        None,
        _classes(node),
        node._names,
        node._device,
        batch_size,
        ranks,
        tuple(entries),
    )


def _flatten_with_keys(node: Any) -> tuple[list[tuple[Any, Any]], Layout]:
    children, layout = _flatten(node)
    if layout.stack_dim is None:
        return [
            (_pytree.MappingKey(k), v) for k, v in zip(layout.keys, children, strict=True)
        ], layout
    return [(_pytree.SequenceKey(i), member) for i, member in enumerate(children)], layout


def _unflatten(values: Iterable[Any], layout: Layout) -> Any:
    if layout.whole is not None:
        return layout.whole
    values = list(values)
    if layout.stack_dim is None:
        node = _dense(values, layout)
    else:
        stack_dim = min(layout.stack_dim, len(values[0]._batch_size))
        name = layout.names[layout.stack_dim] if layout.names else None
        node = builtin.LazyStackedTensorDict(*values, stack_dim=stack_dim, stack_dim_name=name)
    for cls in layout.classes[1:]:
        wrapper = object.__new__(cls)
        object.__setattr__(wrapper, "_tensordict", node)
        node = wrapper._wrap(node)
    return node


def _dense(values: list[Any], layout: Layout) -> Any:
    batch_size = _batch_size(values, layout)
    names = layout.names if len(batch_size) == len(layout.batch_size) else None
    device = layout.device
    if device is not None and any(getattr(v, "device", device) != device for v in values):
        device = None
    children = dict(zip(layout.keys, values, strict=True))
    entries = {}
    value: Any
    for key, description in layout.entries:
        if description is not None:
            value = _rebuilt(description, layout, batch_size, names, device)
        elif not isinstance(value := children[key], (Tensor, Node)):
            # torch builds trees of placeholders and flags, and expects to get them back.
            value = builtin.NonTensorData._new(value, batch_size, names, device)
            value._is_pytree_leaf = True
        entries[key] = value
    return layout.classes[0]._new(entries, batch_size, names, device)


def _classes(node: Any) -> tuple[Any, ...]:
    if node._unwrapped() is not node:
        return (*_classes(node._tensordict), type(node))
    return (type(node) if isinstance(node, builtin.TensorDict) else builtin.TensorDict,)


def _describe(entry: Any, ndim: int) -> tuple[Any, Any]:
    """The class and the object of non-tensor data, or None and the entry if it is more."""
    if isinstance(entry, builtin.NonTensorDataBase) and len(entry._batch_size) == ndim:
        return type(entry), entry._content()
    return None, entry


def _rebuilt(description: Any, layout: Layout, batch_size: Size, names: Names, device: Any) -> Any:
    cls, content = description
    if cls is not None:
        return cls._new(content, batch_size, names, device)
    if content._batch_size[: len(layout.batch_size)] == batch_size:
        return content
    return builtin.NonTensorData._new(content._content(), batch_size, names, device)


def _without_symbols(sizes: tuple[int, ...]) -> tuple[int, ...]:
    # The module is slow to import, and until something has imported it no size is symbolic.
    symbols = getattr(torch.fx.experimental, "symbolic_shapes", None)
    if symbols is None:
        return sizes
    return tuple(int(size) if symbols.has_static_value(size) else -1 for size in sizes)


def _shape(value: Any) -> Size | None:
    if isinstance(value, Node):
        return value._batch_size
    exempt = isinstance(value, BatchExempt) or is_lazy(value)
    return value.shape if isinstance(value, Tensor) and not exempt else None


def _batch_size(values: list[Any], layout: Layout) -> Size:
    """The old batch size if it still fits; else what precedes each child's own dimensions."""
    old, ndim = layout.batch_size, len(layout.batch_size)
    pairs = [(_shape(value), rank) for value, rank in zip(values, layout.ranks, strict=True)]
    shaped = [(shape, rank or 0) for shape, rank in pairs if shape is not None]
    if not shaped:
        return Size(old)
    # Unchanged ranks need no comparison with the old sizes, which would fix a dynamic one.
    if any(len(shape) != ndim + rank for shape, rank in shaped):
        front = shaped[0][0][:ndim]
        fits = len(front) == ndim and all(was in (-1, now) for was, now in zip(old, front))
        if fits and all(shape[:ndim] == front for shape, _ in shaped):
            return front
    sizes = [shape[: max(len(shape) - rank, 0)] for shape, rank in shaped]
    return sizes[0] if all(size == sizes[0] for size in sizes) else Size()
