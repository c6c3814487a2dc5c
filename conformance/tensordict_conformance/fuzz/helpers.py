"""What a fuzzed program can name. A saved script holds the functions that it uses."""

import functools
import math
from typing import Any

import tensordict
import torch
from tensordict import TensorDict


def ramp(*shape: int, start: int = 0) -> torch.Tensor:
    return torch.arange(start, start + math.prod(shape), dtype=torch.float32).reshape(shape)


def words(*shape: int, prefix: str = "w") -> Any:
    if not shape or 0 in shape:
        return tensordict.NonTensorData(data=prefix, batch_size=shape)
    rows = [words(*shape[1:], prefix=f"{prefix}{row}") for row in range(shape[0])]
    return tensordict.NonTensorStack(*rows)


def like(td: Any, *size: int) -> Any:
    """A dense tensordict with the entries of `td`, other values, and this batch size."""
    entries = {}
    for key, value in sorted(td.items()):
        shape = (*size, *value.shape[td.ndim :])
        if isinstance(value, torch.Tensor):
            entries[key] = ramp(*shape, start=ord(key[0]) - 96).flip(-1).to(value.dtype)
        elif isinstance(value, tensordict.NonTensorData | tensordict.NonTensorStack):
            entries[key] = words(*shape, prefix="v")
        else:
            entries[key] = like(value, *shape)
    return TensorDict(entries, size, device=td.device)


def lazy(td: Any, dim: int) -> Any:
    return tensordict.lazy_stack([part.clone() for part in td.unbind(dim)], dim)


@functools.cache
def record_class(*fields: str) -> Any:
    body = {"__annotations__": dict.fromkeys(fields, Any)}
    return tensordict.tensorclass(type("Record", (), body))


def record(td: Any) -> Any:
    return record_class(*sorted(td.keys())).from_tensordict(td)
