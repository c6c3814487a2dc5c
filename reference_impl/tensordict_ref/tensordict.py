"""The main names, under an older module path."""

from ._batch.comparing import assert_allclose_td
from ._combining.padding import pad
from ._combining.sequences import pad_sequence
from ._core.collection import TensorDictBase
from ._core.node import NO_DEFAULT
from ._lazy.building import dense_stack_tds
from ._lazy.stack import LazyStackedTensorDict
from ._mapping.dense import TensorDict
from ._mapping.dicts import make_tensordict
from ._mapping.leaves import is_tensor_collection
from ._mapping.nested_keys import NestedKey
from ._mapping.updating import merge_tensordicts
from ._shape.repeating import expand_as_right, expand_right
from ._storage.tensor import MemoryMappedTensor
from ._tensorclass.record import is_tensorclass

__all__ = [
    "LazyStackedTensorDict",
    "MemoryMappedTensor",
    "NO_DEFAULT",
    "NestedKey",
    "TensorDict",
    "TensorDictBase",
    "assert_allclose_td",
    "dense_stack_tds",
    "expand_as_right",
    "expand_right",
    "is_tensor_collection",
    "is_tensorclass",
    "make_tensordict",
    "merge_tensordicts",
    "pad",
    "pad_sequence",
]
