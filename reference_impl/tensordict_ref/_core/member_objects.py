"""What the members' non-tensor and unbatched entries become when a lazy stack is read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Size, Tensor

from . import builtin
from .keys import Key
from .options import capture_non_tensor_stack


def same_value(first: Any, second: Any) -> bool:
    """Whether two objects are surely equal. Two arrays never are: they compare by element."""
    if first is second:
        return True
    try:
        return type(first) is type(second) and (first == second) is True
    except (ValueError, RuntimeError):  # A container of arrays has no plain equality.
        return False


def stays_single(items: Sequence[Any]) -> bool:
    """Whether stacking this non-tensor data gives one value, and not a stack."""
    first = items[0]
    if all(isinstance(item, builtin.MetaData) for item in items):
        return all(item._object is first._object for item in items)
    return bool(capture_non_tensor_stack()) and all(
        isinstance(item, builtin.NonTensorDataBase) and same_value(item._object, first._object)
        for item in items
    )


def join_lazily(items: list[Any], dim: int, name: str | None) -> Any:
    """A stack that holds these very items, unless one value stands for them all."""
    stack = builtin.NonTensorStack._of(items, dim, name)
    if not stays_single(items):
        return stack
    return items[0]._like({}, stack._batch_size, stack._names, stack._device)


def join_unbatched(values: Sequence[Any], batch_size: Size, key: Key) -> Tensor:
    if not all(_same_tensor(value, values[0]) for value in values[1:]):
        raise RuntimeError(
            f"The UnbatchedTensors under the key {key!r} differ, and the result can hold only one. "
            "Store them as plain tensors, or exclude the key."
        )
    return values[0]._rebatched(batch_size)


def _same_tensor(first: Tensor, second: Tensor) -> bool:
    if not isinstance(first, Tensor) or first.shape != second.shape:
        return False
    if first.data_ptr() == second.data_ptr() and first.stride() == second.stride():
        return True
    first = first.to(second.device)
    return bool(((first == second) | (first.isnan() & second.isnan())).all())
