"""Tensorclasses and non-tensor data."""

from ._non_tensor.data import MetaData, NonTensorData, NonTensorDataBase
from ._non_tensor.methods import is_non_tensor
from ._non_tensor.stack import NonTensorStack
from ._tensorclass.attrs import TensorAttrs
from ._tensorclass.declare import TensorClass, tensorclass
from ._tensorclass.from_dataclass import from_dataclass
from ._tensorclass.record import is_tensorclass as is_tensorclass

__all__ = [
    "MetaData",
    "NonTensorData",
    "NonTensorDataBase",
    "NonTensorStack",
    "TensorAttrs",
    "TensorClass",
    "from_dataclass",
    "is_non_tensor",
    "tensorclass",
]
