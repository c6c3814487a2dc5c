"""Tensordicts in HDF5 files and zarr stores."""

from ._kinds.stored.persistent import PersistentTensorDict

__all__ = ["PersistentTensorDict"]
