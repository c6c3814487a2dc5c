"""Public names for the types of common arguments."""

from typing import Any, TypeAlias

import torch

DeviceType: TypeAlias = torch.device | str | int
IndexType: TypeAlias = int | slice | str | torch.Tensor | list[Any] | tuple[Any, ...] | None
Device: TypeAlias = DeviceType | None
