"""This topic's public names."""

from .methods import from_h5, from_zarr
from .persistent import PersistentTensorDict
from .stacked import LazyStackedTensorDictStore
from .store import TensorDictStore

__all__ = [
    "LazyStackedTensorDictStore",
    "PersistentTensorDict",
    "TensorDictStore",
    "from_h5",
    "from_zarr",
]
