"""Batch sizes, dimensions and their names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import torch
from torch import Size

# None stands for a tuple of Nones, so that the usual case costs nothing.
Names: TypeAlias = tuple[str | None, ...] | None


def as_size(size: int | Iterable[int] | None) -> torch.Size:
    if type(size) is list:
        return torch.Size(size)
    if isinstance(size, torch.Size):
        return size
    if size is None:
        return torch.Size()
    return torch.Size([size] if isinstance(size, int) else tuple(size))


def with_dim(shape: Iterable[int], dim: int, size: int) -> torch.Size:
    """`shape` with a dimension of that size inserted at `dim`."""
    sizes = list(shape)
    sizes.insert(dim, size)
    return torch.Size(sizes)


def as_names(names: Iterable[str | None] | None) -> Names:
    """`names` in the stored form. They are not checked."""
    names = None if names is None else tuple(names)
    return names if names and any(name is not None for name in names) else None


def spelled(names: Names, ndim: int) -> tuple[str | None, ...]:
    """One name, or None, for each dimension."""
    return names or (None,) * ndim


def resolve_dim(dim: int, ndim: int, error: type[IndexError] = IndexError) -> int:
    """`dim` counted from the front, among `ndim` dimensions."""
    if not -ndim <= dim < ndim:
        raise error(f"Dimension {dim} is out of range for {ndim} batch dimensions.")
    return dim + ndim if dim < 0 else dim


def without_dims(shape: Sequence[int], dims: Sequence[int]) -> Size:
    return Size([size for dim, size in enumerate(shape) if dim not in dims])


def without_names(names: Names, dims: Sequence[int]) -> Names:
    return names and as_names(name for dim, name in enumerate(names) if dim not in dims)
