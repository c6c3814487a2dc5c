"""Rows that share the value of an entry."""

from __future__ import annotations

from typing import Any, Literal, overload

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.keys import Key, as_path
from ..._core.trees import missing


def group_by(tensordict: T, key: Key) -> tuple[Tensor | list[Any], tuple[T, ...]]:
    """Split the rows of a tensordict by the value of one entry."""
    if not tensordict._batch_size:
        raise ValueError("group_by needs a batch dimension that holds the rows.")
    entry = tensordict._find(as_path(key))
    if entry is None:
        raise missing(tensordict, key)
    if isinstance(entry, Tensor):
        values, labels = torch.unique(entry, dim=0 if entry.ndim > 1 else None, return_inverse=True)
    elif entry._is_non_tensor:
        values, labels = _label_objects(entry, key)
    else:
        raise TypeError(f"Cannot group by {key!r}, which is a tensordict.")
    if not len(labels):
        return values, ()
    order = labels.argsort(stable=True)
    return values, tuple(tensordict[order].split(labels.bincount().tolist()))


def _label_objects(entry: Any, key: Key) -> tuple[list[Any], Tensor]:
    def frozen(row: Any, depth: int) -> Any:
        return tuple(frozen(item, depth - 1) for item in row) if depth else row

    rows = frozen(entry.tolist(), len(entry._batch_size))
    try:
        values = sorted(set(rows))
    except TypeError as error:
        raise TypeError(f"The values of {key!r} must be hashable and sortable: {error}") from None
    position = {value: number for number, value in enumerate(values)}
    return values, torch.tensor([position[row] for row in rows], dtype=torch.long)


def _tensor_at(tensordict: Any, key: Key) -> Tensor:
    entry = tensordict.get(key, None)
    if not isinstance(entry, Tensor):
        raise KeyError(f"The tensordict has no tensor at the key {key!r}.")
    return entry


def _batch_dim(tensordict: Any, dim: int) -> int:
    ndim = len(tensordict._batch_size)
    if not -ndim <= dim < ndim:
        raise ValueError(f"Dimension {dim} is not one of the {ndim} batch dimensions.")
    return dim % ndim


def isin(
    input: builtin.TensorCollection, reference: builtin.TensorCollection, key: Key, dim: int = 0
) -> Tensor:
    """Tell which slices of a tensordict have a value at `key` that another tensordict also has."""
    own, known = _tensor_at(input, key), _tensor_at(reference, key)
    if input.ndim != reference.ndim:
        raise ValueError(
            f"input has {input.ndim} batch dimensions, and reference {reference.ndim}."
        )
    dim = _batch_dim(input, dim)
    _, labels = torch.unique(torch.cat([own, known], dim), dim=dim, return_inverse=True)
    return torch.isin(labels[: own.shape[dim]], labels[own.shape[dim] :])


@overload
def remove_duplicates(
    input: T, key: Key, dim: int = 0, *, return_indices: Literal[False] = False
) -> T: ...
@overload
def remove_duplicates(
    input: T, key: Key, dim: int = 0, *, return_indices: Literal[True]
) -> tuple[T, Tensor]: ...
def remove_duplicates(
    input: T, key: Key, dim: int = 0, *, return_indices: bool = False
) -> T | tuple[T, Tensor]:
    """Keep one slice of a tensordict for each distinct value at `key`."""
    entry, dim = _tensor_at(input, key), _batch_dim(input, dim)
    _, labels, counts = torch.unique(entry, dim=dim, return_inverse=True, return_counts=True)
    firsts = labels.argsort(stable=True)[counts.cumsum(0) - counts]
    result = input[(slice(None),) * dim + (firsts,)]
    if not result._stable_leaves:
        result = result.clone()  # Indexing a lazy stack picks its members, and copies nothing.
    return (result, labels) if return_indices else result
