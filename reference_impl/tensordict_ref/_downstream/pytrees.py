"""The private names that concern torch's pytree registry."""

from __future__ import annotations

from .._kinds.dense import TensorDict

PYTREE_REGISTERED_TDS = (TensorDict,)
