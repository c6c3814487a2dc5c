"""Utilities."""

from torch.nn import Buffer

from ._core.aliases import DeviceType, IndexType
from ._core.leaves import is_non_tensor, is_tensorclass
from ._core.log import logger
from ._core.options import (
    capture_non_tensor_stack,
    lazy_legacy,
    list_to_stack,
    set_capture_non_tensor_stack,
    set_lazy_legacy,
    set_list_to_stack,
)
from ._downstream.functions import _getitem_batch_size as _getitem_batch_size
from ._downstream.functions import _is_non_tensor as _is_non_tensor
from ._downstream.functions import _is_tensorclass as _is_tensorclass
from ._downstream.functions import _maybe_correct_neg_dim as _maybe_correct_neg_dim
from ._downstream.functions import _shape as _shape
from ._downstream.functions import _unravel_key_to_tuple as _unravel_key_to_tuple
from ._downstream.functions import _zip_strict as _zip_strict
from ._io.pickles.upstream import _LockedSchema as _LockedSchema
from ._kinds.non_tensor.linked import LinkedList
from ._ops.casts.dtypes import is_bool, is_floating, is_inexact, is_integer
from ._ops.combining.grouping import isin, remove_duplicates
from ._ops.mapping.nested_keys import (
    KEY_SEPARATOR,
    NestedKey,
    unravel_key,
    unravel_key_list,
    unravel_key_to_tuple,
)
from ._ops.printing.comparing import assert_allclose_td, assert_close
from ._ops.printing.parsing import parse_tensor_dict_string
from ._ops.printing.print_options import get_printoptions, set_printoptions
from ._ops.printing.timing import timeit
from ._ops.shape.repeating import expand_as_right, expand_right
from ._ops.storage.functions import print_directory_tree
from ._ops.storage.futures import TensorDictFuture

__all__ = [
    "Buffer",
    "DeviceType",
    "IndexType",
    "KEY_SEPARATOR",
    "LinkedList",
    "NestedKey",
    "TensorDictFuture",
    "assert_allclose_td",
    "assert_close",
    "capture_non_tensor_stack",
    "expand_as_right",
    "expand_right",
    "get_printoptions",
    "is_bool",
    "is_floating",
    "is_inexact",
    "is_integer",
    "is_non_tensor",
    "is_tensorclass",
    "isin",
    "lazy_legacy",
    "list_to_stack",
    "logger",
    "parse_tensor_dict_string",
    "print_directory_tree",
    "remove_duplicates",
    "set_capture_non_tensor_stack",
    "set_lazy_legacy",
    "set_list_to_stack",
    "set_printoptions",
    "timeit",
    "unravel_key",
    "unravel_key_list",
    "unravel_key_to_tuple",
]
