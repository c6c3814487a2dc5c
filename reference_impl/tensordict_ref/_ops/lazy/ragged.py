"""Entries whose shapes differ between members: their sizes, and their nested and padded forms."""

from __future__ import annotations

from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.dims import with_dim
from ..._core.jagged import is_jagged, rows_of
from ..._core.keys import Path
from ..._core.leaves import is_non_tensor, is_stack
from ..._core.member_tensors import common_shape
from ..._core.node import BatchExempt, Node
from ..._core.stacks import shape_of


def shape_at(value: Any, path: Path) -> Size | None:
    """The shape of an entry, found without stacking it. None if it is missing."""
    if isinstance(value, Tensor):
        return None if path else shape_of(value)
    if value is None or not path:
        return None if value is None else value._batch_size
    node = value._unwrapped()
    if not is_stack(node):
        return shape_at(node._get(path[0]), path[1:])
    shapes: list[Any] = [shape_at(member, path) for member in node.tensordicts]
    if not shapes or None in shapes:
        return None
    leaf = node._first
    for key in path:
        leaf = leaf._peek(key)
    if isinstance(leaf, BatchExempt):
        return shapes[0]
    return with_dim(common_shape(shapes), node.stack_dim, len(shapes))


def densified(node: Any, layout: torch.layout) -> Any:
    if node._is_non_tensor:
        return node
    if node._unwrapped() is not node:
        inner = densified(node._tensordict, layout)
        return node if inner is node._tensordict else node._wrap(inner)
    if is_stack(node):
        members = [densified(member, layout) for member in node.tensordicts]
        keys = dict.fromkeys(key for member in members for key in member._keys())
        return node._holding({key: _column(node, members, key, layout) for key in keys})
    before = dict(node._items())
    after = {k: densified(v, layout) if isinstance(v, Node) else v for k, v in before.items()}
    return node if all(after[key] is before[key] for key in before) else node._holding(after)


def _column(stack: Any, members: list[Any], key: str, layout: torch.layout) -> Any:
    values = [member._get(key) for member in members]
    present = [value for value in values if value is not None]
    values = [_stand_in(m, present) if v is None else v for m, v in zip(members, values)]
    if isinstance(values[0], Node):
        return densified(stack._join(key, values), layout)
    if not any(v.is_nested or v.shape != values[0].shape for v in values):
        return stack._join(key, values)
    if stack.stack_dim:
        raise NotImplementedError(
            f"The shapes under {key!r} differ, and a nested tensor needs stack_dim 0, "
            f"not {stack.stack_dim}."
        )
    return builtin.TensorDict.lazy_stack(values, as_nested_tensor=True, layout=layout)


def _stand_in(member: Any, present: list[Any]) -> Any:
    """An empty value for a member that lacks what the others hold."""
    model, size = present[0], member._batch_size
    if isinstance(model, BatchExempt):
        return model
    if isinstance(model, Tensor):
        features = common_shape([value.shape[len(size) :] for value in present])
        if -1 in features:
            return model.new_zeros((*size, *(max(n, 0) for n in features)))
        return model.new_zeros((0, *(*size, *features)[1:]))
    if model._is_non_tensor:
        return builtin.NonTensorData._new(None, size, member._names, member._device)
    return builtin.TensorDict({}, size + model._batch_size[len(size) :], member._device)


def padded(node: Any, padding: float) -> Any:
    def on_part(part: Any) -> Any:
        entries = {key: _padded_value(value, padding) for key, value in part._items()}
        size = part._batch_size
        if -1 in size:
            shapes = [v.shape for v in entries.values() if -1 not in v.shape and _is_batched(v)]
            size = shapes[0][: len(size)] if shapes else size
            entries = {key: _padded_objects(value, size) for key, value in entries.items()}
        return part._like(entries, size, part._names, part._device)

    return node if node._is_non_tensor else node._by_part(on_part)


def _is_batched(value: Any) -> bool:
    return not isinstance(value, BatchExempt)


def _padded_value(value: Any, padding: float) -> Any:
    if isinstance(value, Node):
        return padded(value, padding)
    if is_jagged(value):  # torch cuts rows short, or pads too far, unless it is told the longest.
        value = rows_of(value).whole()
    return torch.nested.to_padded_tensor(value, padding) if value.is_nested else value


def _padded_objects(value: Any, size: Size) -> Any:
    """Non-tensor data of a ragged batch, with None at the added positions."""
    if not is_non_tensor(value) or -1 not in value._batch_size:
        return value
    if not is_stack(value):
        return value._like({}, size, value._names, value._device)
    result = builtin.NonTensorData._new(None, size, value._names, value._device)
    for number, row in enumerate(value.unbind(0)):
        result = result._assigned((number, *map(slice, row._batch_size)), row)
    return result
