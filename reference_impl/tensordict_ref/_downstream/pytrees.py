"""The private names that concern torch's pytree registry."""

from __future__ import annotations

from .._kinds.dense import TensorDict
from .._kinds.lazy.stack import LazyStackedTensorDict

PYTREE_REGISTERED_TDS = (TensorDict,)
PYTREE_REGISTERED_LAZY_TDS = (LazyStackedTensorDict,)
