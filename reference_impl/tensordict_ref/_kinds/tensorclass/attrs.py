"""A description of one tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from torch import Tensor

from .declare import TensorClass

ATTRIBUTES = ("device", "dtype", "shape")


class TensorAttrs(TensorClass):
    """A tensorclass that records the device, dtype and shape of a tensor."""

    tgt_device: Any = None
    tgt_dtype: Any = None
    tgt_shape: Any = None

    @classmethod
    def from_tensor(cls, tensor: Tensor, *, fields: Sequence[str] = ATTRIBUTES) -> Self:
        """Describe a tensor."""
        return cls(*[getattr(tensor, name) if name in fields else None for name in ATTRIBUTES])
