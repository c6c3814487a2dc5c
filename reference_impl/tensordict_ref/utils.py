"""Utilities."""

from . import *  # noqa: F403
from ._downstream.functions import (  # noqa: F401
    _getitem_batch_size,
    _is_non_tensor,
    _maybe_correct_neg_dim,
    _shape,
    _unravel_key_to_tuple,
)
from ._storage.pickles import _LockedSchema  # noqa: F401
