"""The base class, and the functions that build one."""

from ._conversion.building import from_any, from_namedtuple, from_struct_array, from_tuple
from ._core.collection import TensorCollection as TensorCollection
from ._core.collection import TensorDictBase
from ._core.node import NO_DEFAULT
from ._downstream.functions import _ACCEPTED_CLASSES as _ACCEPTED_CLASSES
from ._downstream.listing import _NESTED_TENSORS_AS_LISTS as _NESTED_TENSORS_AS_LISTS
from ._mapping.defaults import get_defaults_to_none, set_get_defaults_to_none
from ._mapping.dicts import from_dict
from ._mapping.leaves import default_is_leaf as default_is_leaf
from ._mapping.leaves import is_leaf_nontensor as is_leaf_nontensor
from ._mapping.leaves import is_tensor_collection
from ._mapping.nested_keys import NestedKey as NestedKey
from ._non_tensor.methods import is_non_tensor as is_non_tensor
from ._stores.methods import from_h5, from_zarr
from ._tabular.readers import from_csv, from_json, from_pandas, from_parquet
from ._tensorclass.record import is_tensorclass as is_tensorclass

__all__ = [
    "NO_DEFAULT",
    "TensorDictBase",
    "from_any",
    "from_csv",
    "from_dict",
    "from_h5",
    "from_json",
    "from_namedtuple",
    "from_pandas",
    "from_parquet",
    "from_struct_array",
    "from_tuple",
    "from_zarr",
    "get_defaults_to_none",
    "is_tensor_collection",
    "set_get_defaults_to_none",
]
