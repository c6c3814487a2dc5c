"""Questions about batch sizes and shapes that several methods share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from .dims import Names, as_names, spelled
from .node import Node
from .uninitialized import is_lazy


def is_resizable(node: Node) -> bool:
    """False where the batch size follows from other nodes, as a lazy stack's does."""
    return not node._unwrapped()._has_members()


def is_one_object(value: Any) -> bool:
    """Whether `value` is non-tensor data with a single object for the whole batch."""
    return isinstance(value, Node) and value._is_non_tensor and is_resizable(value)


def names_kept(node: Node, batch_size: Size) -> Names:
    """The names of `node` for another batch size: those of the dimensions that remain."""
    if node._names is None:
        return None
    return as_names((*node._names, *spelled(None, len(batch_size)))[: len(batch_size)])


def leaf_shape(leaf: Tensor) -> Size:
    """The shape, with -1 where torch has none: for ragged and for uninitialized tensors."""
    if is_lazy(leaf):
        return Size([-1])
    if leaf.is_nested and leaf.layout is torch.strided:
        rows = leaf._nested_tensor_size().tolist()
        return Size([len(rows), *merged_sizes(rows)])
    return leaf.shape


def merged_sizes(shapes: Iterable[Iterable[int]]) -> tuple[int, ...]:
    """The sizes on which shapes of one length agree, and -1 for the others."""
    columns = zip(*shapes, strict=True)
    return tuple(first if all(n == first for n in rest) else -1 for first, *rest in columns)


def check_batch_options(auto_batch_size: bool, batch_size: Sequence[int] | None) -> None:
    if auto_batch_size and batch_size is not None:
        raise TypeError("Pass either auto_batch_size=True or batch_size, and not both.")


def with_batch_size(result: Any, auto: bool, batch_dims: int | None, batch_size: Any) -> Any:
    """`result`, with the longest batch size that fits if `auto` asks for that."""
    inner = result._unwrapped()
    if auto or (batch_dims is not None and batch_size is None):
        inner.auto_batch_size_(batch_dims)
    elif batch_dims is not None and len(inner._batch_size) > batch_dims:
        raise ValueError(f"batch_size {batch_size} is longer than batch_dims={batch_dims} allows.")
    return result


def broadcasts_to(shape: Sequence[int], target: Sequence[int]) -> bool:
    """Whether a tensor of that shape can be copied into one of the shape `target`."""
    pairs = zip(reversed(shape), reversed(target), strict=False)
    return len(shape) <= len(target) and all(have in (1, want) for have, want in pairs)
