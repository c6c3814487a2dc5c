"""Where the leaves are, and how much room they take."""

from __future__ import annotations

import warnings
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.leaves import grad_of
from ..._core.node import Node
from ..._core.roles import replace_leaves
from ..._core.trees import nodes_of, with_leaves


def auto_device_(self: T) -> T:
    """Set the device to the one that all the leaves are on, or to None."""
    devices = {leaf.device for leaf in self._tensors()}
    return _declare_device(self, devices.pop() if len(devices) == 1 else None)


def clear_device_(self: T) -> T:
    """Set the device to None, here and in every nested tensordict."""
    return _declare_device(self, None)


def pin_memory(self: T, num_threads: int | None = None, inplace: bool = False) -> T:
    """Return a tensordict whose leaves are in page-locked memory."""
    for part, key, _ in self._slots():
        if not part._stable_leaves:
            raise RuntimeError(f"Cannot pin {key!r}, which is not in memory. Use to_tensordict().")
        if inplace:
            part._check_unlocked()
    result = pinned(self, num_threads)
    if not inplace:
        return result
    replace_leaves(self, result._tensors())
    return self


def pin_memory_(self: T, num_threads: int = 0) -> T:
    """Replace each leaf with a copy in page-locked memory."""
    message = "pin_memory_() goes in TensorDict 0.17. Use pin_memory(inplace=True)."
    warnings.warn(message, DeprecationWarning, stacklevel=2)
    return self.pin_memory(num_threads, inplace=True)


def record_stream(self: T, stream: torch.cuda.Stream) -> T:
    """Keep the memory of the leaves from being reused while a CUDA stream needs it."""
    node: Any = self._unwrapped()
    if node._stream is not None and node._stream != stream:
        raise RuntimeError("The tensordict is already marked with another stream.")
    for leaf in self._tensors():
        leaf.record_stream(stream)
    node._stream = stream
    return self


def param_count(self: T, *, count_duplicates: bool = True) -> int:
    """Return the number of elements in all the leaves."""
    return sum(leaf.numel() for leaf in _counted(self, count_duplicates))


def data_ptr(self: T, *, storage: bool = False) -> builtin.TensorDict:
    """Return the address of each leaf."""
    return _addresses(self, storage)


def bytes(self: T, *, count_duplicates: bool = True) -> int:
    """Return the size in bytes of all the leaves and their gradients."""
    leaves = _counted(self, count_duplicates)
    grads = [grad for leaf in leaves if (grad := grad_of(leaf)) is not None]
    return sum(x.numel() * x.dtype.itemsize for x in leaves + grads)


def pinned(td: Node, num_threads: int | None) -> Any:
    """A new tree whose leaves are in pinned memory."""
    if not num_threads:
        return td._map(Tensor.pin_memory)
    with ThreadPoolExecutor(num_threads) as pool:
        return with_leaves(td, pool.map(Tensor.pin_memory, td._tensors()))


def _counted(td: Node, count_duplicates: bool) -> list[Tensor]:
    leaves = td._tensors()
    return leaves if count_duplicates else list({id(leaf): leaf for leaf in leaves}.values())


def _addresses(node: Node, storage: bool) -> builtin.TensorDict:
    node = node._unwrapped()
    if isinstance(node, builtin.LazyStackedTensorDict):
        items: Any = [(str(i), member) for i, member in enumerate(node.tensordicts)]
    else:
        items = node._items()
    entries: dict[str, Any] = {}
    for key, value in items:
        if isinstance(value, Tensor):
            holder = value.untyped_storage() if storage else value
            entries[key] = torch.tensor(holder.data_ptr(), device="cpu")
        elif not value._is_non_tensor:
            entries[key] = _addresses(value, storage)
    return builtin.TensorDict._new(entries, Size(), None, torch.device("cpu"))


def _declare_device(self: T, device: torch.device | None) -> T:
    for node in nodes_of(self):
        node._device = device
    return self
