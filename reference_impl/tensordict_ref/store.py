"""Tensordicts on a Redis server."""

from ._kinds.stored.stacked import LazyStackedTensorDictStore
from ._kinds.stored.store import STORE_BACKENDS, TensorDictStore

__all__ = ["LazyStackedTensorDictStore", "STORE_BACKENDS", "TensorDictStore"]
