"""What a program for two backends can name, besides the fixtures. Its script holds those used."""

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


def dense(data: dict[str, Any], batch_size: list[int], **options: Any) -> Any:
    return TensorDict(data, batch_size, **options)


def batch(td: Any) -> list[int]:
    return list(td.batch_size)


def entries(value: Any) -> dict[str, Any] | None:
    is_leaf = isinstance(value, tensordict.NonTensorDataBase | tensordict.NonTensorStack)
    return dict(value.items()) if tensordict.is_tensor_collection(value) and not is_leaf else None


@functools.cache
def record_class(*fields: str) -> Any:
    name = "_".join(["Record", *fields])
    body = {"__annotations__": dict.fromkeys(fields, Any), "__module__": __name__}
    globals()[name] = tensordict.tensorclass(type(name, (), body))  # Where pickle finds it.
    return globals()[name]


def make_tensorclass(data: dict[str, Any], batch_size: list[int], **options: Any) -> Any:
    return record_class(*sorted(data)).from_tensordict(dense(data, batch_size, **options))
