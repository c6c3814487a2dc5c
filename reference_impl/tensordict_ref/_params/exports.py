"""This topic's public names."""

from torch.nn import Buffer

from .container import TensorDictParams

__all__ = ["Buffer", "TensorDictParams"]
