"""The built-in kinds, which need each other: a list stored in a `TensorDict` becomes a stack.

This is the one circle of the package. `_kinds/__init__.py` assigns the names once the classes
exist, so use them as `builtin.TensorDict`, inside a function. `from_dataclass` makes tensorclasses.
"""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from .._base import TensorCollection as TensorCollection
    from .._base import TensorDictBase as TensorDictBase
    from .._kinds.dense import TensorDict as TensorDict
    from .._kinds.lazy.legacy import LegacyView as LegacyView
    from .._kinds.lazy.stack import LazyStackedTensorDict as LazyStackedTensorDict
    from .._kinds.mapped_tensor import MemoryMappedTensor as MemoryMappedTensor
    from .._kinds.non_tensor.data import MetaData as MetaData
    from .._kinds.non_tensor.data import NonTensorData as NonTensorData
    from .._kinds.non_tensor.data import NonTensorDataBase as NonTensorDataBase
    from .._kinds.non_tensor.linked import LinkedList as LinkedList
    from .._kinds.non_tensor.stack import NonTensorStack as NonTensorStack
    from .._kinds.params.container import TensorDictParams as TensorDictParams
    from .._kinds.params.view import ParamsView as ParamsView
    from .._kinds.stored.node import Stored as Stored
    from .._kinds.stored.persistent import PersistentTensorDict as PersistentTensorDict
    from .._kinds.stored.stacked import LazyStackedTensorDictStore as LazyStackedTensorDictStore
    from .._kinds.stored.store import TensorDictStore as TensorDictStore
    from .._kinds.sub_tensordict import SubTensorDict as SubTensorDict
    from .._kinds.tensorclass.attrs import TensorAttrs as TensorAttrs
    from .._kinds.tensorclass.from_dataclass import from_dataclass as from_dataclass
    from .._kinds.tensorclass.typed import TypedTensorDict as TypedTensorDict
    from .._kinds.unbatched import UnbatchedTensor as UnbatchedTensor
    from .._ucxx import TensorDictPipe as TensorDictPipe

# The type of `self` in a method that is written as a function.
T = TypeVar("T", bound="TensorCollection")
