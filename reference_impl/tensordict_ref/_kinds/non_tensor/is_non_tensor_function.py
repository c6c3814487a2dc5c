"""`is_non_tensor` as a function."""

from __future__ import annotations

from typing import Any

from ..._core.node import Node


def is_non_tensor(data: Any) -> bool:
    """Tell whether a value is non-tensor data."""
    return isinstance(data, Node) and data._is_non_tensor
