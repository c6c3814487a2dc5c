"""A small TensorDict over NumPy arrays, as a model for backends that are not built on torch.

It has no dimension names, devices or non-tensor data. Read `tree.py` first.
"""

from .arithmetic import Arithmetic
from .combining import Combining, cat, stack
from .indexing import Indexing
from .mapping import Mapping
from .shape import Shape

__all__ = ["TensorDict", "TensorDictBase", "cat", "is_tensor_collection", "stack"]
__version__ = "0.1.0"


class TensorDictBase(Mapping, Indexing, Shape, Combining, Arithmetic):
    """Each base class holds the methods of one topic of the spec."""


class TensorDict(TensorDictBase):
    """Arrays under string keys, whose shapes all start with the batch size."""


def is_tensor_collection(datatype: object) -> bool:
    return issubclass(datatype if isinstance(datatype, type) else type(datatype), TensorDictBase)
