"""This topic's public names."""

from .._lazy.options import (
    capture_non_tensor_stack,
    list_to_stack,
    set_capture_non_tensor_stack,
    set_list_to_stack,
)
from .data import MetaData, NonTensorData, NonTensorDataBase
from .linked import LinkedList
from .methods import is_non_tensor
from .stack import NonTensorStack
from .unbatched import UnbatchedTensor

__all__ = [
    "LinkedList",
    "MetaData",
    "NonTensorData",
    "NonTensorDataBase",
    "NonTensorStack",
    "UnbatchedTensor",
    "capture_non_tensor_stack",
    "is_non_tensor",
    "list_to_stack",
    "set_capture_non_tensor_stack",
    "set_list_to_stack",
]
