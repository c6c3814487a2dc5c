"""The private functions and constants of `tensordict.utils` and `tensordict.base`."""

from __future__ import annotations

import functools
import logging
from collections.abc import Sequence
from typing import Any

import torch
from torch import Size, Tensor

from .._base import TensorCollection
from .._core.dims import resolve_dim
from .._core.index import plain_index, selection
from .._core.keys import Path, try_path
from .._core.leaves import is_tensorclass
from .._core.log import logger
from .._core.node import Node
from .._core.stacks import shape_of

_ACCEPTED_CLASSES = (Tensor, Node)
CompatibleType = Tensor | TensorCollection
# As the `inplace` of `_set_str`: write into the entry if there is one, and else add it.
BEST_ATTEMPT_INPLACE = object()
LOGGING_LEVEL = logging.getLevelName(logger.level)
console_handler = logger.handlers[0]

_zip_strict = functools.partial(zip, strict=True)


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


def _is_tensorclass(cls: type) -> bool:
    """Return whether a class is a tensorclass."""
    return is_tensorclass(cls)


def _shape(tensor: Any) -> Size:
    """Return the shape of a tensor, also of a nested one."""
    is_strided = isinstance(tensor, Tensor) and tensor.layout is torch.strided
    return shape_of(tensor) if is_strided else tensor.shape


def _unravel_key_to_tuple(key: Any) -> Path:
    """Return the strings of a key as a flat tuple."""
    return try_path(key)
