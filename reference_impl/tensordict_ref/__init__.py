"""A reference implementation of the TensorDict API."""

from ._base import TensorCollection, TensorDictBase
from ._core.leaves import (
    default_is_leaf,
    is_leaf_nontensor,
    is_non_tensor,
    is_tensor_collection,
    is_tensorclass,
)
from ._core.options import (
    capture_non_tensor_stack,
    lazy_legacy,
    list_to_stack,
    set_capture_non_tensor_stack,
    set_lazy_legacy,
    set_list_to_stack,
)
from ._dropin import install as install
from ._kinds.dense import TensorDict
from ._kinds.lazy.stack import LazyStackedTensorDict
from ._kinds.non_tensor.data import MetaData, NonTensorData, NonTensorDataBase
from ._kinds.non_tensor.stack import NonTensorStack
from ._kinds.params.container import TensorDictParams
from ._kinds.stored.persistent import PersistentTensorDict
from ._kinds.stored.stacked import LazyStackedTensorDictStore
from ._kinds.stored.store import TensorDictStore
from ._kinds.tensorclass.attrs import TensorAttrs
from ._kinds.tensorclass.declare import TensorClass
from ._kinds.tensorclass.from_dataclass import from_dataclass
from ._kinds.tensorclass.typed import TypedTensorDict
from ._kinds.unbatched import UnbatchedTensor
from ._ops.casts.dtypes import is_bool, is_floating, is_inexact, is_integer
from ._ops.combining.collating import collate
from ._ops.combining.grouping import group_by
from ._ops.combining.joining import cat, stack
from ._ops.combining.packing import PackLayout
from ._ops.combining.padding import pad
from ._ops.combining.sequences import pad_sequence, unpad_sequence
from ._ops.conversion.building import from_any, from_namedtuple, from_struct_array, from_tuple
from ._ops.conversion.pytrees import from_pytree
from ._ops.lazy.building import dense_stack_tds, lazy_stack, maybe_dense_stack
from ._ops.mapping.building import from_dict, fromkeys, make_tensordict
from ._ops.mapping.defaults import get_defaults_to_none, set_get_defaults_to_none
from ._ops.mapping.nested_keys import (
    KEY_SEPARATOR,
    NestedKey,
    unravel_key,
    unravel_key_list,
    unravel_key_to_tuple,
)
from ._ops.mapping.updating import merge_tensordicts
from ._ops.params.reading import from_module, from_modules
from ._ops.printing.comparing import assert_allclose_td, assert_close
from ._ops.printing.parsing import parse_tensor_dict_string
from ._ops.printing.print_options import get_printoptions, set_printoptions
from ._ops.storage.archives import (
    is_memmap_archive,
    pack_memmap,
    refresh_archive_checksums,
    unpack_memmap,
)
from ._ops.storage.consolidating import from_consolidated
from ._ops.storage.functions import load, load_memmap, save
from ._ops.storage.growing import append_memmap
from ._ops.stores import from_h5, from_zarr
from ._ops.tabular.arrow import from_arrow, to_arrow
from ._ops.tabular.readers import from_csv, from_json, from_pandas, from_parquet
from ._ops.tabular.safetensors import from_safetensors, to_safetensors
from ._version import __version__
from .nn import TensorClassModuleBase, TensorClassModuleWrapper, as_tensordict_module

# isort: split
from . import (  # noqa: F401
    _downstream,
    _lazy,
    _reductions,
    _td,
    _ucxx,
    base,
    functional,
    nn,
    persistent,
    pickling,
    prototype,
    store,
    tensordict,
    typedtensordict,
    utils,
)
from ._downstream import exports as _exports
from ._io.pickles import paths as _paths
from ._io.pickles import released as _released
from ._ops.transforms import vmap as _vmap

# The first import of a module binds its name here, so these two precede their namesake functions.
# isort: split
from .memmap import MemoryMappedTensor
from .tensorclass import tensorclass

# isort: split
from ._ops.storage.functions import memmap

_vmap.install()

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

_exports.install()
_paths.install()
_released.install()
