"""The batch size, the device, and what all leaves have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

import torch
from torch import Size, Tensor

from ..._core.batch import is_one_object, is_resizable, leaf_shape, names_kept
from ..._core.builtin import T
from ..._core.dims import as_size
from ..._core.keys import Path, as_key
from ..._core.locks import lock_below
from ..._core.node import BatchExempt, Node
from ..._core.values import fits, starts_with

Resizing = list[tuple[Any, Size]]


def set_batch_size(self: T, value: Iterable[int]) -> None:
    resize(plan_resize(self, as_size(value)))


def dim(self: T) -> int:
    """Return the number of batch dimensions."""
    return len(self._batch_size)


@overload
def size(self: T, dim: None = None) -> Size: ...


@overload
def size(self: T, dim: int) -> int: ...


def size(self: T, dim: int | None = None) -> Size | int:
    """Return the batch size, or the size of one batch dimension."""
    return self._batch_size if dim is None else self._batch_size[dim]


def numel(self: T) -> int:
    """Return the number of elements in the batch, and at least 1."""
    return max(1, _elements(self))


def _elements(node: Node) -> int:
    if -1 in node._batch_size:
        return sum(part._batch_size.numel() for (part,) in node._parts())
    return node._batch_size.numel()


def __len__(self: T) -> int:
    """Return the size of the first batch dimension."""
    batch_size = self._batch_size
    return batch_size[0] if batch_size else 0


def __bool__(self: T) -> bool:
    """Refuse to give a truth value, which would be ambiguous."""
    raise RuntimeError(
        f"A {type(self).__name__} has no boolean value. "
        "Test `is not None` or is_empty(), or reduce a comparison with all() or any()."
    )


def auto_batch_size_(
    self: T, batch_dims: int | None = None, keep_compliant_size: bool = False
) -> T:
    """Set the batch size to the longest shape that all entries start with."""
    limit = None if batch_dims is None else max(batch_dims, 0)
    sizes: Resizing = []
    _find_sizes(self, limit, keep_compliant_size, sizes)
    for node, size in sizes:
        resize(plan_resize(node, size))
    return self


def is_floating_point(self: T) -> bool:
    """Return whether every tensor leaf has a floating-point dtype."""
    return all(leaf.is_floating_point() for leaf in self._tensors())


def is_contiguous(self: T) -> bool:
    """Return whether every leaf is stored as one contiguous tensor."""
    return self._stable_leaves and all(
        value.is_contiguous()
        for _, value in self._items()
        if isinstance(value, Tensor) or not value._is_non_tensor
    )


def plan_resize(node: Any, size: Size, path: Path = ()) -> Resizing:
    """The nodes that change when `node` takes this batch size. Raises if it cannot."""
    if size == node._batch_size:
        return []
    if not is_resizable(node):
        where = f" at {as_key(path)!r}" if path else ""
        raise RuntimeError(
            f"The batch size of the lazy stack{where} follows from its members, so it cannot "
            f"change from {node._batch_size} to {size}. Call to_tensordict() first."
        )
    if any(length < 0 for length in size):
        raise RuntimeError(f"A batch size has no negative dimension, and {size} has.")
    plan = [(node, size)]
    for key, value in node._peek_items():
        if isinstance(value, Node):
            if not (fits(value._batch_size, size) or is_one_object(value)):
                plan += plan_resize(value, size, (*path, key))
        elif not (isinstance(value, BatchExempt) or _leaf_fits(value, size)):
            raise RuntimeError(
                f"The entry {as_key((*path, key))!r} has shape {leaf_shape(value)}, "
                f"which is incompatible with the batch size {size}."
            )
    return plan


def _leaf_fits(leaf: Tensor, size: Size) -> bool:
    """The -1 of an uninitialized tensor may yet become any size."""
    return (fits if leaf.is_nested else starts_with)(leaf_shape(leaf), size)


def resize(plan: Resizing) -> None:
    for node, size in plan:
        names = names_kept(node, size)
        node._batch_size, node._names = size, names
        for key, value in list(node._peek_items()):
            if isinstance(value, BatchExempt):
                node._put(key, value._rebatched(size))
            elif is_one_object(value) and not starts_with(value._batch_size, size):
                _replace_object(node, key, value, size)


def _replace_object(node: Any, key: str, value: Any, size: Size) -> None:
    """Resize a copy, since `value` may be a row of the tensordict that `node` was cut from."""
    resized = value._resized(size, names_kept(value, size))
    node._put(key, resized)
    lock_below(node, resized)


def _find_sizes(node: Any, limit: int | None, keep: bool, sizes: Resizing) -> Size | None:
    """Add the size of each node to `sizes`, children first. None means that any size would fit."""
    shapes: list[tuple[int, ...]] = []
    for key, value in list(node._peek_items() if is_resizable(node) else node._items()):
        if isinstance(value, Tensor):
            if not isinstance(value, BatchExempt):
                shapes.append(leaf_shape(value))
        elif not is_resizable(value) or (keep and limit and len(value._batch_size) >= limit):
            shapes.append(value._batch_size)
        elif is_one_object(value):
            if (own := value._batch_size[:limit]) != value._batch_size:
                _replace_object(node, key, value, own)
            shapes += [own] if own else []
        elif (size := _find_sizes(value, limit, keep, sizes)) is not None:
            shapes.append(size)
    size = Size(_common_start(shapes or [node._batch_size])[:limit])
    sizes.append((node, size))
    return size if shapes else None


def _common_start(shapes: list[tuple[int, ...]]) -> list[int]:
    common = []
    for first, *rest in zip(*shapes, strict=False):
        if any(length != first for length in rest) or _is_ragged(first):
            break
        common.append(first)
    return common


def _is_ragged(length: Any) -> bool:
    return length.node.is_nested_int() if type(length) is torch.SymInt else length < 0
