"""`to`, `cpu` and `cuda`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core.aliases import Device
from ..._core.blocks import on_exit
from ..._core.builtin import T
from ..._core.dims import as_size
from ..._core.keys import Path
from ..._core.node import NO_DEFAULT, Node
from ..._core.roles import replace_leaves
from ..._core.trees import locked_like, nodes_of
from ..._core.whole_leaves import across_batch
from ..._io.consolidated.block import moved
from .dtypes import CastFilter, map_with_paths
from .memory import pinned

_CPU = torch.device("cpu")
_CPUS = ("cpu", _CPU)
_PYTHON_DTYPES = {bool: torch.bool, int: torch.int64, float: torch.float64, complex: torch.cdouble}


def to(
    self: T,
    *args: Any,
    device: Device = None,
    dtype: torch.dtype | None = None,
    tensor: Tensor | None = None,
    other: Node | None = None,
    non_blocking: bool | None = None,
    memory_format: torch.memory_format | None = None,
    batch_size: Sequence[int] | None = None,
    cast_filter: CastFilter = NO_DEFAULT,
    non_blocking_pin: bool = False,
    num_threads: int | None = None,
    inplace: bool = False,
) -> T:
    """Return the tensordict on another device, or with another dtype or memory format."""
    found: dict[str, Any] = {"device": device, "dtype": dtype, "non_blocking": non_blocking}
    found["tensor"], found["other"] = tensor, other
    _read_positional(args, found)
    device, dtype = _target(found)
    non_blocking = found["non_blocking"]
    result: Any = self
    if "attrs" in found:
        if device is not None or dtype is not None or memory_format is not None:
            raise TypeError("to() takes no device, dtype or memory_format beside attrs().")
        result = _as_recorded(self, found["attrs"], bool(non_blocking))
    elif dtype is not None or memory_format is not None or device not in (None, self._device):
        if non_blocking is None:
            # Later work on a CUDA device waits for the copy. Nothing else does.
            non_blocking = device is not None and device is not _CPU and device.type == "cuda"
        if cast_filter is NO_DEFAULT:
            cast_filter = type(self)._cast_filter
        source = pinned(self, num_threads) if non_blocking_pin else self
        result = _converted(source, device, dtype, non_blocking, memory_format, cast_filter)
    elif device is not None and batch_size is not None and not inplace:
        result = self.copy()  # The source must not change just because it is on that device.
    if result is self or inplace:
        _change_in_place(self, result, batch_size)
        return on_exit(self, self, _write_back)
    if batch_size is not None:
        result = _resized(result, as_size(batch_size))
    return on_exit(locked_like(self, result), self, _write_back)


def cpu(self: T, **kwargs: Any) -> T:
    """Return the tensordict on the CPU."""
    return self.to("cpu", **kwargs)


def cuda(self: T, device: Device = None, **kwargs: Any) -> T:
    """Return the tensordict on a CUDA device."""
    if isinstance(device, int) or (isinstance(device, str) and device.isdigit()):
        device = f"cuda:{device}"
    device = torch.device("cuda" if device is None else device)
    if device.type != "cuda":
        raise RuntimeError(f"cuda() needs a CUDA device, not {device}.")
    return self.to(device, **kwargs)


def _as_device(device: Any) -> torch.device:
    if device in _CPUS:  # Building a device, or asking for its type, is slow.
        return _CPU
    device = torch.device(device)
    if device.type == "cuda" and device.index is None:
        return torch.device("cuda", torch.cuda.current_device())
    return device


def _read_positional(args: Sequence[Any], found: dict[str, Any]) -> None:
    for arg in args:
        if isinstance(arg, (str, torch.device)):
            name = "device"
        elif isinstance(arg, bool):
            name = "non_blocking"
        elif isinstance(arg, (torch.dtype, type)):
            name = "dtype"
        elif isinstance(arg, Tensor):
            name = "tensor"
        elif isinstance(arg, Node):
            name = "other" if arg._tensors() else "attrs"
        elif arg is None:
            continue
        else:
            name = "device"  # Its number.
        if found.get(name) is not None or "attrs" in found or (name == "attrs" and len(args) > 1):
            raise TypeError(f"to() cannot take {arg!r} with its other arguments.")
        found[name] = arg


def _target(found: dict[str, Any]) -> tuple[torch.device | None, torch.dtype | None]:
    device, dtype, tensor, other = found["device"], found["dtype"], found["tensor"], found["other"]
    if tensor is not None and other is not None:
        raise TypeError("to() takes either a tensor or a tensordict as its model, not both.")
    # What is named outright wins over the model.
    if tensor is not None:
        device, dtype = tensor.device if device is None else device, dtype or tensor.dtype
    if other is not None:
        dtypes = {leaf.dtype for leaf in other._tensors()}
        device = other._device if device is None else device
        dtype = dtype or (dtypes.pop() if len(dtypes) == 1 else None)
    dtype = _PYTHON_DTYPES[dtype] if isinstance(dtype, type) else dtype
    return None if device is None else _as_device(device), dtype


def _as_recorded(td: Any, attrs: Any, non_blocking: bool) -> Any:
    """Each leaf with the device and dtype that `attrs` records under its key."""

    def convert(path: Path, leaf: Tensor) -> Tensor:
        record = attrs._find(path)
        if record is None:
            return leaf
        return leaf.to(record.tgt_device, record.tgt_dtype, non_blocking)

    result = map_with_paths(td, convert)
    strays = any(leaf.device != td._device for leaf in result._tensors())
    return result.clear_device_() if strays and td._device is not None else result


def _resized(result: Any, size: Size) -> Any:
    """`result`, a new tree, with another batch size. A lazy stack becomes dense for that."""
    if size != result._batch_size:
        result = across_batch(result, lambda leaf: leaf)
        result.batch_size = size
    return result


def _write_back(source: Any, result: Node, failed: bool) -> None:
    if failed or source is result:
        return

    def restore(path: Path, leaf: Tensor) -> Tensor:
        before = source.get(path, None)
        return leaf.to(before) if isinstance(before, Tensor) else leaf.to(source._device)

    source.update(map_with_paths(result, restore, source._device))


def _change_in_place(td: Any, result: Any, batch_size: Sequence[int] | None) -> None:
    if result is not td:
        td._check_unlocked()
    if batch_size is not None:
        td.batch_size = batch_size
    if result is not td:
        replace_leaves(td, result._tensors())
        if result._device != td._device:
            for node in nodes_of(td):
                node._device = result._device


def _mover(device: torch.device, non_blocking: bool) -> Callable[[Tensor], Tensor]:
    # `to` takes several times as long as either test to find that it has nothing to do.
    if device == _CPU:
        return lambda leaf: leaf if leaf.is_cpu else leaf.to(device, None, non_blocking)
    return lambda leaf: leaf if leaf.device == device else leaf.to(device, None, non_blocking)


def _converted(
    td: Any,
    device: torch.device | None,
    dtype: torch.dtype | None,
    non_blocking: bool,
    memory_format: torch.memory_format | None,
    cast_filter: CastFilter,
) -> Any:
    def convert(leaf: Tensor, dtype: torch.dtype | None = dtype) -> Tensor:
        if memory_format is not None and leaf.ndim in (4, 5):
            return leaf.to(device, dtype, non_blocking, memory_format=memory_format)
        # torch reads the keyword alone fastest.
        return leaf.to(dtype=dtype) if device is None else leaf.to(device, dtype, non_blocking)

    if device is not None and dtype is None and memory_format is None:
        whole = moved(td, device, non_blocking)
        return td._map(_mover(device, non_blocking), device) if whole is None else whole
    new_device = NO_DEFAULT if device is None else device
    if cast_filter is None or dtype is None:
        return td._map(convert, new_device)
    return map_with_paths(
        td, lambda path, leaf: convert(leaf, dtype if cast_filter(path, leaf) else None), new_device
    )
