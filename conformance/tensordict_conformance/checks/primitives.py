"""How a container is read unless a plug-in says otherwise. See `Backend` for each one's meaning."""

from __future__ import annotations

from typing import Any

import tensordict

_NON_TENSOR = {"NonTensorDataBase", "NonTensorData", "NonTensorStack"}


def children(value: Any) -> dict[str, Any] | None:
    if not tensordict.is_tensor_collection(value) or _is_non_tensor(value):
        return None
    return {key: value.get(key) for key in value.keys()}  # noqa: SIM118


def leaf(value: Any) -> Any:
    if _is_non_tensor(value):
        value = value.tolist() if hasattr(value, "tensordicts") else value.data
    # A tensorclass gives per-row objects in a subclass of list, which prints its own name.
    is_subclass = isinstance(value, list) and type(value) is not list
    return [leaf(item) for item in value] if is_subclass else value


def batch_size(container: Any) -> list[int]:
    return list(container.batch_size)


def _is_non_tensor(value: Any) -> bool:
    return any(cls.__name__ in _NON_TENSOR for cls in type(value).__mro__)
