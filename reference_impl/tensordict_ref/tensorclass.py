"""Tensorclasses and non-tensor data."""

# ruff: noqa: F401, F403
from ._non_tensor.exports import *
from ._tensorclass.attrs import TensorAttrs
from ._tensorclass.declare import TensorClass, tensorclass
from ._tensorclass.from_dataclass import from_dataclass
from ._tensorclass.record import is_tensorclass
