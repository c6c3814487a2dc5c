"""The base class, and the functions that build one."""

from ._base import TensorCollection as TensorCollection
from ._base import TensorDictBase
from ._core.leaves import default_is_leaf as default_is_leaf
from ._core.leaves import is_leaf_nontensor as is_leaf_nontensor
from ._core.leaves import is_non_tensor as is_non_tensor
from ._core.leaves import is_tensor_collection
from ._core.leaves import is_tensorclass as is_tensorclass
from ._core.node import NO_DEFAULT
from ._downstream.functions import _ACCEPTED_CLASSES as _ACCEPTED_CLASSES
from ._downstream.listing import _NESTED_TENSORS_AS_LISTS as _NESTED_TENSORS_AS_LISTS
from ._ops.conversion.building import from_any, from_namedtuple, from_struct_array, from_tuple
from ._ops.mapping.building import from_dict
from ._ops.mapping.defaults import get_defaults_to_none, set_get_defaults_to_none
from ._ops.mapping.nested_keys import NestedKey as NestedKey
from ._ops.stores import from_h5, from_zarr
from ._ops.tabular.readers import from_csv, from_json, from_pandas, from_parquet

_default_is_leaf, _is_leaf_nontensor = default_is_leaf, is_leaf_nontensor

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
