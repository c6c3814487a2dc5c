"""The main names, under an older module path."""

from ._base import TensorDictBase
from ._core.leaves import is_tensor_collection, is_tensorclass
from ._core.node import NO_DEFAULT
from ._kinds.dense import TensorDict
from ._kinds.lazy.stack import LazyStackedTensorDict
from ._kinds.mapped_tensor import MemoryMappedTensor
from ._ops.combining.padding import pad
from ._ops.combining.sequences import pad_sequence
from ._ops.lazy.building import dense_stack_tds
from ._ops.mapping.building import make_tensordict
from ._ops.mapping.nested_keys import NestedKey
from ._ops.mapping.updating import merge_tensordicts
from ._ops.printing.comparing import assert_allclose_td
from ._ops.shape.repeating import expand_as_right, expand_right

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
