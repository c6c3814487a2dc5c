"""A description of one tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

import torch
from torch import Tensor

from .declare import TensorClass

ATTRIBUTES = ("device", "dtype", "shape")


class TensorAttrs(TensorClass):
    """A tensorclass that records the device, dtype and shape of a tensor."""

    tgt_device: torch.device | None = None
    tgt_dtype: torch.dtype | None = None
    tgt_shape: torch.Size | None = None

    @classmethod
    def from_tensor(cls, tensor: Tensor, *, fields: Sequence[str] = ATTRIBUTES) -> Self:
        """Describe a tensor."""
        return cls(*[getattr(tensor, name) if name in fields else None for name in ATTRIBUTES])
