"""From dicts, and back to dicts and to the dense container."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from torch import Size, Tensor

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.builtin import T
from ..._core.leaves import is_branch
from ..._core.node import Node
from ..._core.stacks import exclusive_keys
from ..._core.values import check_depth


def from_dict(
    cls: type[T],
    input_dict: Any,
    *,
    auto_batch_size: bool | None = None,
    batch_size: Sequence[int] | None = None,
    device: Device = None,
    batch_dims: int | None = None,
    names: Sequence[str | None] | None = None,
) -> T:
    """Build a tensordict from a nested dict, and work out its batch size if asked."""
    if isinstance(input_dict, Node):
        return input_dict  # type: ignore[return-value]
    if batch_size is not None and batch_dims is not None:
        raise ValueError("Pass batch_size or batch_dims, not both.")
    dense = cls if issubclass(cls, builtin.TensorDict) else builtin.TensorDict
    sized = batch_size is not None and batch_size not in ((), [])
    entries = _prepared(input_dict, sized, 0)
    result: Any = dense(entries, batch_size, device, names if sized else None)
    if auto_batch_size is None:
        auto_batch_size = batch_dims is not None
    if auto_batch_size and batch_size is None:
        result.auto_batch_size_(batch_dims)
    if names is not None and not sized:
        result.names = names
    return result


def from_dict_instance(
    self: T,
    input_dict: Any,
    *,
    auto_batch_size: bool | None = None,
    batch_size: Sequence[int] | None = None,
    device: Device = None,
    batch_dims: int | None = None,
    names: Sequence[str | None] | None = None,
) -> T:
    """Build a tensordict from a nested dict, with the classes that this one has nested."""
    entries = dict(input_dict)
    for key, value in entries.items():
        model = self.get(key, None) if isinstance(value, Mapping) else None
        if is_branch(model):
            entries[key] = model.from_dict_instance(value, batch_size=batch_size, device=device)  # type: ignore[union-attr]
    result = builtin.TensorDict.from_dict(
        entries,
        auto_batch_size=auto_batch_size,
        batch_size=batch_size,
        device=device,
        batch_dims=batch_dims,
        names=names,
    )
    return self._wrap(result)


def to_dict(
    self: T,
    *,
    retain_none: bool = True,
    convert_tensors: bool | Literal["numpy"] = False,
    tolist_first: bool = False,
) -> dict[str, Any]:
    """Return the entries as nested dicts."""
    if self._has_members():
        _check_same_keys(self)
    result: dict[str, Any] = {}
    for key, value in self._items():
        is_tensor = type(value) is Tensor or not isinstance(value, Node)
        if is_tensor:
            if convert_tensors:
                value = value.numpy(force=True) if convert_tensors == "numpy" else value.tolist()
        elif value._is_non_tensor:
            value = value.to_dict()
        elif tolist_first:
            value = value.tolist(convert_tensors=convert_tensors)
        else:
            value = value.to_dict(retain_none=retain_none, convert_tensors=convert_tensors)
        if retain_none or value is not None:
            result[key] = value
    for key in self._unset_fields() if retain_none else ():
        result[key] = None
    return result


def to_tensordict(self: T, *, retain_none: bool | None = None) -> builtin.TensorDict:
    """Return a copy that is a plain `TensorDict` at every depth."""
    entries = {
        key: value.to_tensordict(retain_none=retain_none) if is_branch(value) else value.clone()
        for key, value in self._items()
    }
    names = self._names
    if self._has_members() and all(part._names is None for (part,) in self._parts()):
        names = None
    result = builtin.TensorDict._new(entries, self._batch_size, names, self._device)
    for key in self._unset_fields() if retain_none else ():
        result.set(key, None)
    return result


def _check_same_keys(node: Node) -> None:
    if own := exclusive_keys(node):
        raise RuntimeError(f"Only some members of the stack hold {sorted(own)}.")


def _prepared(source: Mapping[Any, Any], sized: bool, depth: int) -> dict[Any, Any]:
    """`source` with the values converted for which `from_dict` differs from the constructor."""
    entries = {}
    for key, value in source.items():
        if isinstance(value, (Tensor, Node)):
            pass
        elif isinstance(value, Mapping):
            check_depth(key, depth + 1)
            value = _prepared(value, sized, depth + 1)
        elif sized and isinstance(value, (bool, int, float)):
            value = builtin.NonTensorData._new(value, Size(), None, None)
        elif _is_record(value):
            value = builtin.TensorDict.from_any(value)
        entries[key] = value
    return entries


def _is_record(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype.names is not None
    return isinstance(value, tuple) or dataclasses.is_dataclass(type(value))
