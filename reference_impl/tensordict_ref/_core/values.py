"""What a value becomes when it is stored."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Size, Tensor

from . import builtin
from .dims import spelled
from .keys import Key
from .leaves import itself
from .node import BatchExempt, Node
from .options import list_to_stack

# Most methods recurse. This many levels fit Python's default recursion limit in all of them.
MAX_DEPTH = 128
NUMBERS = (bool, int, float, complex)


def admit(node: Node, key: Key, value: Any, non_blocking: bool = False, depth: int = 0) -> Any:
    """`value` as a tensor or a node that fits `node`, on its device. `node` is not changed.

    `depth` is how far `node` lies below the tensordict that the caller writes to.
    """
    value = node._cast(key, value)
    if type(value) is Tensor and is_ready(value, node._batch_size, node._device):
        return value
    if isinstance(value, dict):
        child = as_branch(node, key, value, non_blocking, depth)
        # The dict may hold tensordicts, and one of them may hold `node`.
        for branch in child._children():
            _check_link(node._unwrapped(), key, branch, depth + 2)
        return child
    if not isinstance(value, (Node, Tensor)):
        value = convert(node, value)
    if isinstance(value, Node):
        _check_link(node._unwrapped(), key, value, depth + 1)
        return _fit_node(node, key, value, non_blocking)
    value = _fit_tensor(node._batch_size, key, value)
    device = node._device
    if device is None or value.device == device:
        return value
    return value.to(device, non_blocking=non_blocking)


def as_branch(node: Node, key: Key, source: dict[Any, Any], non_blocking: bool, depth: int) -> Node:
    """A dict as a tensordict that fits `node`. Nothing checks that it does not hold `node`."""
    check_depth(key, depth + 1)
    child = builtin.TensorDict._new({}, node._batch_size, node._names, node._device)
    child._fill(source, non_blocking, depth + 1)
    return child


def is_ready(value: Any, batch_size: Size, device: torch.device | None) -> bool:
    """Whether `value` is a plain tensor that can be stored as it is."""
    if type(value) is not Tensor or (device is not None and value.device != device):
        return False
    try:
        if len(batch_size) == 1:
            return value.shape[0] == batch_size[0]
        # Slicing a `torch.Size` costs three times as much as making it a tuple and slicing that.
        return not batch_size or tuple(value.shape)[: len(batch_size)] == batch_size
    except (IndexError, RuntimeError):
        return False  # A nested tensor has no shape.


def are_twins(old: Any, value: Any) -> bool:
    """Whether both are plain tensors of one shape."""
    try:
        return type(old) is Tensor and type(value) is Tensor and old.shape == value.shape
    except RuntimeError:
        return False  # A nested tensor has no shape.


def unready_keys(entries: Any, batch_size: Size, device: torch.device | None) -> list[Any]:
    """The keys of a mapping that are not strings, or whose values are not ready."""
    keys = []
    if len(batch_size) == 1 and device is None:
        # The commonest case of `is_ready`, spelled out because the calls would double its cost.
        size = batch_size[0]
        for key, value in entries.items():
            try:
                if type(key) is not str or type(value) is not Tensor or value.shape[0] != size:
                    keys.append(key)
            except (IndexError, RuntimeError):
                keys.append(key)
        return keys
    takes_any = not batch_size and device is None
    for key, value in entries.items():
        is_fit = type(value) is Tensor and (takes_any or is_ready(value, batch_size, device))
        if type(key) is not str or not is_fit:
            keys.append(key)
    return keys


def convert(node: Node, value: Any) -> Any:
    """A value that is no tensor, node or dict, as a tensor or as non-tensor data for `node`."""
    if isinstance(value, (np.ndarray, np.generic)):
        if value.dtype.kind in "biufc":
            return _from_numpy(np.asarray(value))
        if isinstance(value, np.ndarray) and value.dtype.names:
            return builtin.TensorDict.from_struct_array(value)
    elif isinstance(value, NUMBERS):
        return torch.tensor(value)
    elif isinstance(value, (list, tuple)):
        stacked = _stacked(value, 1)
        if stacked is not None:
            return stacked
        if isinstance(value, list):
            if list_to_stack():
                return builtin.NonTensorStack.from_list(value)
            value = _object_array(value)
    return as_object(node, value)


def as_object(node: Node, value: Any) -> Node:
    """`value`, whatever it is, as non-tensor data for `node`."""
    return builtin.NonTensorData._new(value, node._batch_size, node._names, node._device)


def _from_numpy(array: np.ndarray[Any, Any]) -> Tensor:
    try:
        return torch.as_tensor(array)
    except ValueError:
        # Torch has no negative strides and no foreign byte order.
        return torch.as_tensor(array.astype(array.dtype.newbyteorder("="), order="C"))


def _stacked(items: list[Any] | tuple[Any, ...], depth: int) -> Any:
    """One tensor or tensordict whose rows are `items`, or None if they make none."""
    if all(isinstance(item, (*NUMBERS, np.number, np.bool_)) for item in items):
        return torch.tensor(items)
    if all(isinstance(item, Node) for item in items):
        return builtin.TensorDict.maybe_dense_stack(list(items))
    if depth > MAX_DEPTH:
        raise ValueError(f"Lists nest at most {MAX_DEPTH} levels deep, and cannot hold themselves.")
    rows = [_stacked(x, depth + 1) if isinstance(x, (list, tuple)) else x for x in items]
    if all(isinstance(row, Tensor) and row.shape == rows[0].shape for row in rows):
        return torch.stack(rows)
    return None


def _object_array(items: list[Any]) -> np.ndarray[Any, Any]:
    try:
        return np.array(items)
    except ValueError:
        return np.fromiter(items, dtype=object)


def starts_with(shape: Size, batch_size: Size) -> bool:
    """Whether `shape` starts with `batch_size`. A lazy stack's -1 matches any size."""
    if shape == batch_size:
        return True
    head = tuple(shape)[: len(batch_size)]
    if head == batch_size:
        return True
    return len(head) == len(batch_size) and all(
        size == wanted or -1 in (size, wanted) for size, wanted in zip(head, batch_size)
    )


def fits(shape: Size, batch_size: Size) -> bool:
    """`starts_with`, except that rows which differ in a size do not fit one size for all."""
    return starts_with(shape, batch_size) and (
        -1 not in shape
        or all(size != -1 or wanted == -1 for size, wanted in zip(shape, batch_size))
    )


def _fit_tensor(batch_size: Size, key: Key, value: Tensor) -> Tensor:
    if isinstance(value, BatchExempt):
        return value._rebatched(batch_size)
    if len(batch_size) == 1 and value.is_nested and value.size(0) == batch_size[0]:
        return value  # Its whole shape would take a look at each row.
    if batch_size:
        shape = _nested_shape(value) if value.is_nested else value.shape
        if not fits(shape, batch_size):
            raise _mismatch(batch_size, shape, key)
    return value


def _nested_shape(value: Tensor) -> Size:
    """The shape of a `torch.nested` tensor, with -1 where its rows differ."""
    sizes = zip(*(row.shape for row in value.unbind(0)))
    return Size([value.size(0), *(dim[0] if len(set(dim)) == 1 else -1 for dim in sizes)])


def _fit_node(node: Node, key: Key, child: Any, non_blocking: bool) -> Node:
    """`child`, or a copy that shares its leaves and has the batch size, names and device."""
    if not fits(child._batch_size, node._batch_size):
        child = _rebatched(node._batch_size, key, child)
    device = node._device
    if device is not None and child._device != device:
        child = child._map(lambda leaf: leaf.to(device, non_blocking=non_blocking), device)
    names = node._names
    if names is not None and (child._names or ())[: len(names)] != names:
        own = spelled(child._names, len(child._batch_size))
        if any(a is not None and b is not None and a != b for a, b in zip(own, names)):
            raise RuntimeError(
                f"The dimension names {list(own)} of {key!r} contradict {list(names)}."
            )
        child = child._map(itself)
        child.names = [*names, *own[len(names) :]]
    return child


def _rebatched(batch_size: Size, key: Key, child: Node) -> Node:
    if child._has_members():
        raise _mismatch(batch_size, child._batch_size, key)
    entries = {}
    for name, value in child._items():
        if isinstance(value, Tensor):
            value = _fit_tensor(batch_size, (key, name), value)
        elif not fits(value._batch_size, batch_size):
            value = _rebatched(batch_size, (key, name), value)
        entries[name] = value
    return child._like(entries, batch_size, None, child._device)


def _mismatch(batch_size: Size, shape: Size, key: Key) -> RuntimeError:
    return RuntimeError(
        f"batch dimension mismatch, got self.batch_size={batch_size} and value.shape={shape} "
        f"for key {key!r}."
    )


def check_depth(key: Key, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(
            f"Tensordicts nest at most {MAX_DEPTH} levels deep. The value for {key!r} goes "
            "deeper, or holds itself."
        )


def _check_link(holder: Node, key: Key, node: Node, depth: int) -> None:
    """Refuse a tree that holds its future holder, or that reaches too deep."""
    if node._is_non_tensor:
        return
    if node._unwrapped() is holder:
        raise ValueError(f"The value for {key!r} holds the tensordict that it would go into.")
    check_depth(key, depth)
    for child in node._children():
        _check_link(holder, key, child, depth + 1)


def take_names(node: Any, child: Node) -> None:
    """Give a node without dimension names those of a child that it has just received."""
    names = (child._names or ())[: len(node._batch_size)]
    if node._names is None and any(names):
        node.names = list(names)


def cloned(value: Any, depth: int = 0) -> Any:
    """A value that is about to be written, with copies of its tensors."""
    # Past the limit a dict stays as it is, and is refused when it is stored.
    if isinstance(value, dict) and depth <= MAX_DEPTH:
        return {key: cloned(item, depth + 1) for key, item in value.items()}
    return value.clone() if isinstance(value, (Tensor, Node)) else value  # type: ignore[union-attr]
