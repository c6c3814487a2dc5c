"""Tensordicts in HDF5 files and zarr stores."""

from ._stores.persistent import PersistentTensorDict

__all__ = ["PersistentTensorDict"]
