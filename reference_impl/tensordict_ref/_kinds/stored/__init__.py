"""Containers whose leaves live outside the process: HDF5, zarr and Redis."""
