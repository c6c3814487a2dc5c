"""A reference implementation of the TensorDict API."""

from ._batch.comparing import assert_allclose_td, assert_close
from ._batch.parsing import parse_tensor_dict_string
from ._batch.print_options import get_printoptions, set_printoptions
from ._combining.collating import collate
from ._combining.grouping import group_by
from ._combining.joining import cat, stack
from ._combining.packing import PackLayout
from ._combining.padding import pad
from ._combining.sequences import pad_sequence, unpad_sequence
from ._consolidated.methods import from_consolidated
from ._conversion.building import from_any, from_namedtuple, from_struct_array, from_tuple
from ._conversion.pytrees import from_pytree
from ._core.collection import TensorCollection, TensorDictBase
from ._dropin import install as install
from ._lazy.building import dense_stack_tds, lazy_stack, maybe_dense_stack
from ._lazy.options import (
    capture_non_tensor_stack,
    lazy_legacy,
    list_to_stack,
    set_capture_non_tensor_stack,
    set_lazy_legacy,
    set_list_to_stack,
)
from ._lazy.stack import LazyStackedTensorDict
from ._mapping.defaults import get_defaults_to_none, set_get_defaults_to_none
from ._mapping.dense import TensorDict
from ._mapping.dicts import from_dict, fromkeys, make_tensordict
from ._mapping.leaves import default_is_leaf, is_leaf_nontensor, is_tensor_collection
from ._mapping.nested_keys import (
    KEY_SEPARATOR,
    NestedKey,
    unravel_key,
    unravel_key_list,
    unravel_key_to_tuple,
)
from ._mapping.updating import merge_tensordicts
from ._math.dtypes import is_bool, is_floating, is_inexact, is_integer
from ._non_tensor.data import MetaData, NonTensorData, NonTensorDataBase
from ._non_tensor.methods import is_non_tensor
from ._non_tensor.stack import NonTensorStack
from ._non_tensor.unbatched import UnbatchedTensor
from ._params.container import TensorDictParams
from ._params.reading import from_module, from_modules
from ._storage.archives import (
    is_memmap_archive,
    pack_memmap,
    refresh_archive_checksums,
    unpack_memmap,
)
from ._storage.functions import load, load_memmap, save
from ._storage.growing import append_memmap
from ._stores.methods import from_h5, from_zarr
from ._stores.persistent import PersistentTensorDict
from ._stores.stacked import LazyStackedTensorDictStore
from ._stores.store import TensorDictStore
from ._tabular.arrow import from_arrow, to_arrow
from ._tabular.readers import from_csv, from_json, from_pandas, from_parquet
from ._tabular.safetensors import from_safetensors, to_safetensors
from ._tensorclass.attrs import TensorAttrs
from ._tensorclass.declare import TensorClass
from ._tensorclass.from_dataclass import from_dataclass
from ._tensorclass.record import is_tensorclass
from ._tensorclass.typed import TypedTensorDict
from ._version import __version__
from .nn import TensorClassModuleBase, TensorClassModuleWrapper, as_tensordict_module

# isort: split
from . import (  # noqa: F401
    _downstream,
    base,
    functional,
    nn,
    persistent,
    prototype,
    store,
    tensordict,
    typedtensordict,
    utils,
)
from ._storage.pickles import allow_own_names as _allow_own_names
from ._transforms import vmap as _vmap

# The first import of a module binds its name here, so these two precede their namesake functions.
# isort: split
from .memmap import MemoryMappedTensor
from .tensorclass import tensorclass

# isort: split
from ._storage.functions import memmap

_vmap.install()
_allow_own_names()

__all__ = [
    "KEY_SEPARATOR",
    "LazyStackedTensorDict",
    "LazyStackedTensorDictStore",
    "MemoryMappedTensor",
    "MetaData",
    "NestedKey",
    "NonTensorData",
    "NonTensorDataBase",
    "NonTensorStack",
    "PackLayout",
    "PersistentTensorDict",
    "TensorAttrs",
    "TensorClass",
    "TensorClassModuleBase",
    "TensorClassModuleWrapper",
    "TensorCollection",
    "TensorDict",
    "TensorDictBase",
    "TensorDictParams",
    "TensorDictStore",
    "TypedTensorDict",
    "UnbatchedTensor",
    "__version__",
    "append_memmap",
    "as_tensordict_module",
    "assert_allclose_td",
    "assert_close",
    "capture_non_tensor_stack",
    "cat",
    "collate",
    "default_is_leaf",
    "dense_stack_tds",
    "from_any",
    "from_arrow",
    "from_consolidated",
    "from_csv",
    "from_dataclass",
    "from_dict",
    "from_h5",
    "from_json",
    "from_module",
    "from_modules",
    "from_namedtuple",
    "from_pandas",
    "from_parquet",
    "from_pytree",
    "from_safetensors",
    "from_struct_array",
    "from_tuple",
    "from_zarr",
    "fromkeys",
    "get_defaults_to_none",
    "get_printoptions",
    "group_by",
    "is_bool",
    "is_floating",
    "is_inexact",
    "is_integer",
    "is_leaf_nontensor",
    "is_memmap_archive",
    "is_non_tensor",
    "is_tensor_collection",
    "is_tensorclass",
    "lazy_legacy",
    "lazy_stack",
    "list_to_stack",
    "load",
    "load_memmap",
    "make_tensordict",
    "maybe_dense_stack",
    "memmap",
    "merge_tensordicts",
    "pack_memmap",
    "pad",
    "pad_sequence",
    "parse_tensor_dict_string",
    "refresh_archive_checksums",
    "save",
    "set_capture_non_tensor_stack",
    "set_get_defaults_to_none",
    "set_lazy_legacy",
    "set_list_to_stack",
    "set_printoptions",
    "stack",
    "tensorclass",
    "to_arrow",
    "to_safetensors",
    "unpack_memmap",
    "unpad_sequence",
    "unravel_key",
    "unravel_key_list",
    "unravel_key_to_tuple",
]
