"""Tensorclasses and non-tensor data."""

from ._core.leaves import is_non_tensor, is_tensorclass
from ._kinds.non_tensor.data import MetaData, NonTensorData, NonTensorDataBase
from ._kinds.non_tensor.stack import NonTensorStack
from ._kinds.tensorclass.attrs import TensorAttrs
from ._kinds.tensorclass.declare import TensorClass, tensorclass
from ._kinds.tensorclass.from_dataclass import from_dataclass

__all__ = [
    "MetaData",
    "NonTensorData",
    "NonTensorDataBase",
    "NonTensorStack",
    "TensorAttrs",
    "TensorClass",
    "from_dataclass",
    "is_non_tensor",
    "is_tensorclass",
    "tensorclass",
]
