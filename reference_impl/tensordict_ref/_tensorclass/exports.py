"""This topic's public names."""

import importlib

from .attrs import TensorAttrs
from .declare import TensorClass, tensorclass
from .from_dataclass import from_dataclass
from .record import is_tensorclass
from .typed import TypedTensorDict

# The first import of a module binds its name in the package. It must not replace the function.
importlib.import_module("tensordict_ref.tensorclass")

__all__ = [
    "TensorAttrs",
    "TensorClass",
    "TypedTensorDict",
    "from_dataclass",
    "is_tensorclass",
    "tensorclass",
]
