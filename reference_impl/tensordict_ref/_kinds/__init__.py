"""The kinds of container. Importing them makes them known to the layers below."""

from .._base import TensorCollection, TensorDictBase
from .._core import builtin
from .dense import TensorDict
from .lazy.legacy import LegacyView
from .lazy.stack import LazyStackedTensorDict
from .mapped_tensor import MemoryMappedTensor
from .non_tensor.data import MetaData, NonTensorData, NonTensorDataBase
from .non_tensor.linked import LinkedList
from .non_tensor.stack import NonTensorStack
from .params.container import TensorDictParams
from .params.view import ParamsView
from .stored.node import Stored
from .stored.persistent import PersistentTensorDict
from .stored.stacked import LazyStackedTensorDictStore
from .stored.store import TensorDictStore
from .sub_tensordict import SubTensorDict
from .tensorclass.attrs import TensorAttrs
from .tensorclass.from_dataclass import from_dataclass
from .tensorclass.typed import TypedTensorDict
from .unbatched import UnbatchedTensor

for _kind in (
    LazyStackedTensorDict,
    LazyStackedTensorDictStore,
    LegacyView,
    LinkedList,
    MemoryMappedTensor,
    MetaData,
    NonTensorData,
    NonTensorDataBase,
    NonTensorStack,
    ParamsView,
    PersistentTensorDict,
    Stored,
    SubTensorDict,
    TensorAttrs,
    TensorCollection,
    TensorDict,
    TensorDictBase,
    TensorDictParams,
    TensorDictStore,
    TypedTensorDict,
    UnbatchedTensor,
    from_dataclass,
):
    setattr(builtin, _kind.__name__, _kind)
