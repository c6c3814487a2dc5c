"""The private functions of `tensordict.utils`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Size

from .._core.dims import resolve_dim
from .._core.keys import try_path as _unravel_key_to_tuple
from .._core.node import Node
from .._indexing.resolve import plain_index, selection

__all__ = [
    "_getitem_batch_size",
    "_is_non_tensor",
    "_maybe_correct_neg_dim",
    "_unravel_key_to_tuple",
]


def _getitem_batch_size(batch_size: Sequence[int], index: Any) -> Size:
    """Return the batch size that an index selects."""
    shape = Size(batch_size)
    plain, taken = plain_index(index, shape)
    if taken > len(shape):
        raise IndexError(f"There are too many indices for the batch size {list(shape)}.")
    return selection(plain, shape, None)[0]


def _maybe_correct_neg_dim(dim: int, shape: Sequence[int] | None, ndim: int | None = None) -> int:
    """Return a dimension counted from the front."""
    return resolve_dim(dim, len(shape or ()) if ndim is None else ndim)


def _is_non_tensor(cls: type) -> bool:
    """Return whether a class holds non-tensor data."""
    return issubclass(cls, Node) and cls._is_non_tensor
