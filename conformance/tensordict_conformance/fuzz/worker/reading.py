"""A value as plain data that two backends can be compared by."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tensordict
import torch

from ..model import Snapshot


def snapshot(value: Any) -> Snapshot:
    found: Snapshot = {}
    try:
        _read(value, "", found)
    except Exception as error:
        return {"": {"kind": "unreadable", "values": f"{type(error).__name__}: {error}"[:200]}}
    return found


def _read(value: Any, path: str, found: Snapshot) -> None:
    if isinstance(value, torch.Tensor):
        found[path] = describe_tensor(value)
    elif isinstance(value, tensordict.NonTensorDataBase | tensordict.NonTensorStack):
        shape = list(value.batch_size)
        rows = [] if 0 in shape else _flat(value.tolist(), len(shape))
        found[path] = {"kind": "objects", "shape": shape, "values": rows}
    elif tensordict.is_tensor_collection(value):
        is_lazy = isinstance(value, tensordict.LazyStackedTensorDict)
        plain = "tensorclass" if tensordict.is_tensorclass(value) else "dense"
        keys = sorted(value.keys())
        found[path] = {
            "kind": "lazy" if is_lazy else plain,
            "keys": keys,
            "shape": list(value.batch_size),
            "names": list(value.names),
            "device": value.device and str(value.device),
            "lock": bool(value.is_locked),
        }
        # A tensorclass's `get` would give the objects of a non-tensor entry without their shape.
        entries = dict(value.items())
        for key in keys:
            _read(entries[key], f"{path}/{key}", found)
    elif isinstance(value, Mapping | list | tuple):
        items = value.items() if isinstance(value, Mapping) else enumerate(value)
        entries = {str(key): item for key, item in items}
        found[path] = {"kind": "collection", "keys": sorted(entries)}
        for key, item in entries.items():
            _read(item, f"{path}/{key}", found)
    else:
        found[path] = {"kind": "object", "values": _flat(value, 0)}


def describe_tensor(value: torch.Tensor) -> dict[str, Any]:
    return {
        "kind": "tensor",
        "shape": list(value.shape),
        "dtype": str(value.dtype).removeprefix("torch."),
        "values": value.flatten().tolist(),
    }


def _flat(value: Any, depth: int) -> list[Any]:
    if depth and isinstance(value, list):
        return [item for row in value for item in _flat(row, depth - 1)]
    return [value if isinstance(value, str | int | float | None) else type(value).__name__]
