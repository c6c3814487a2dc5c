"""The base class, and the functions that build one."""

from ._base import TensorCollection, TensorDictBase
from ._core.leaves import (
    default_is_leaf,
    is_leaf_nontensor,
    is_non_tensor,
    is_tensor_collection,
    is_tensorclass,
)
from ._core.node import NO_DEFAULT
from ._downstream.functions import _ACCEPTED_CLASSES as _ACCEPTED_CLASSES
from ._downstream.listing import _NESTED_TENSORS_AS_LISTS as _NESTED_TENSORS_AS_LISTS
from ._ops.conversion.building import from_any, from_namedtuple, from_struct_array, from_tuple
from ._ops.mapping.building import from_dict
from ._ops.mapping.defaults import get_defaults_to_none, set_get_defaults_to_none
from ._ops.mapping.nested_keys import NestedKey
from ._ops.stores import from_h5, from_zarr
from ._ops.tabular.readers import from_csv, from_json, from_pandas, from_parquet

_default_is_leaf, _is_leaf_nontensor = default_is_leaf, is_leaf_nontensor

__all__ = [
    "NO_DEFAULT",
    "NestedKey",
    "TensorCollection",
    "TensorDictBase",
    "default_is_leaf",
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
    "is_leaf_nontensor",
    "is_non_tensor",
    "is_tensor_collection",
    "is_tensorclass",
    "set_get_defaults_to_none",
]
