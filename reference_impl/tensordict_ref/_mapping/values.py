"""What a value becomes when it is stored."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Size, Tensor

import tensordict_ref as lib

from .._core.keys import Key
from .._core.node import BatchExempt, Node


def admit(node: Node, key: Key, value: Any, non_blocking: bool = False) -> Any:
    """`value` as a tensor or a node that fits `node`, on its device. `node` is not changed."""
    if not isinstance(value, (Tensor, Node)):
        value = _convert(node, value)
    batch_size, device = node._batch_size, node._device
    if isinstance(value, BatchExempt):
        value = value._rebatched(batch_size)
    elif isinstance(value, Tensor):
        if batch_size and value.shape[: len(batch_size)] != batch_size:
            raise _mismatch(batch_size, value.shape, key)
    elif value._batch_size[: len(batch_size)] != batch_size:
        value = _lengthened(node, key, value)
    if device is None:
        return value
    if isinstance(value, Tensor):
        return value.to(device, non_blocking=non_blocking)
    if value._device == device:
        return value
    return value._map(lambda leaf: leaf.to(device, non_blocking=non_blocking), device)


def _convert(node: Node, value: Any) -> Any:
    if isinstance(value, Mapping):
        return lib.TensorDict(value, node._batch_size, node._device, node._names)
    if isinstance(value, (np.ndarray, np.generic)) and value.dtype.kind in "biufc":
        return torch.as_tensor(value)
    if isinstance(value, (bool, int, float, complex)):
        return torch.tensor(value)
    if isinstance(value, (list, tuple, range)):
        try:
            return torch.as_tensor(value)
        except (TypeError, ValueError, RuntimeError):
            pass
    return lib.NonTensorData._new(value, node._batch_size, node._names, node._device)


def _lengthened(node: Node, key: Key, child: Node) -> Node:
    """A shallow copy of `child` with the longer batch size of `node`."""
    batch_size = node._batch_size
    if batch_size[: len(child._batch_size)] != child._batch_size:
        raise _mismatch(batch_size, child._batch_size, key)
    entries = {name: admit(node, (key, name), value) for name, value in child._items()}
    return child._like(entries, batch_size, node._names, child._device)


def _mismatch(batch_size: Size, shape: Size, key: Key) -> RuntimeError:
    return RuntimeError(
        f"batch dimension mismatch, got self.batch_size={batch_size} and value.shape={shape} "
        f"for key {key!r}."
    )
