"""This topic's public names."""

from .defaults import get_defaults_to_none, set_get_defaults_to_none
from .dense import TensorDict
from .dicts import from_dict, fromkeys, make_tensordict
from .leaves import default_is_leaf, is_leaf_nontensor, is_tensor_collection
from .nested_keys import (
    KEY_SEPARATOR,
    NestedKey,
    unravel_key,
    unravel_key_list,
    unravel_key_to_tuple,
)
from .updating import merge_tensordicts

__all__ = [
    "KEY_SEPARATOR",
    "NestedKey",
    "TensorDict",
    "default_is_leaf",
    "from_dict",
    "fromkeys",
    "get_defaults_to_none",
    "is_leaf_nontensor",
    "is_tensor_collection",
    "make_tensordict",
    "merge_tensordicts",
    "set_get_defaults_to_none",
    "unravel_key",
    "unravel_key_list",
    "unravel_key_to_tuple",
]
