"""A private module path that dependents import."""

from ._downstream.functions import _unravel_key_to_tuple
from ._ops.mapping.nested_keys import unravel_key, unravel_key_list

unravel_keys = unravel_key

__all__ = ["_unravel_key_to_tuple", "unravel_key", "unravel_key_list", "unravel_keys"]
