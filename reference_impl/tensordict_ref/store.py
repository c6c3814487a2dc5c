"""Tensordicts on a Redis server."""

from ._stores.stacked import LazyStackedTensorDictStore
from ._stores.store import STORE_BACKENDS, TensorDictStore

__all__ = ["LazyStackedTensorDictStore", "STORE_BACKENDS", "TensorDictStore"]
