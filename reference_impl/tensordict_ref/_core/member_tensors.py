"""Joining the tensors that the members hold under one key."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from .dims import as_size
from .keys import Key


def are_plain(values: list[Any]) -> bool:
    """Whether there are values, and all are plain tensors."""
    for value in values:
        if type(value) is not Tensor:
            return False
    return len(values) > 0


def stacked(tensors: list[Tensor], dim: int, key: Key | None = None) -> Tensor:
    try:
        return torch.stack(tensors, dim)
    except (RuntimeError, IndexError):
        shape = tensors[0].shape
        other = next((tensor.shape for tensor in tensors if tensor.shape != shape), None)
        if other is None:
            raise
    under = "" if key is None else f" under the key {key!r}"
    raise RuntimeError(
        f"Failed to stack tensors within a tensordict{under}: one has the shape "
        f"{list(shape)} and another {list(other)}. Ask for them with "
        "as_list=True, as_padded_tensor=True or as_nested_tensor=True."
    )


def joined(
    rows: list[Any],
    *,
    as_list: bool = False,
    as_padded_tensor: bool = False,
    as_nested_tensor: bool = False,
    padding_side: str = "right",
    layout: torch.layout | None = None,
    padding_value: float = 0.0,
) -> Any:
    """Tensors of any shapes, in lists of any depth, in the form asked for. None if none is."""
    if as_list:
        return rows
    if as_nested_tensor:
        if any(not isinstance(row, Tensor) or row.is_nested for row in rows):
            raise ValueError(
                "A nested tensor has one nested level, so each value must be a plain tensor."
            )
        usual = torch.jagged if all(row.ndim for row in rows) else torch.strided
        return torch.nested.as_nested_tensor(promoted(rows), layout=layout or usual)
    if as_padded_tensor:
        return _padded(rows, padding_side, padding_value)
    return None


def check_forms(method: str, options: dict[str, Any]) -> None:
    """Refuse a keyword that `joined` does not take."""
    for name in options:
        if name not in _FORMS:
            raise TypeError(f"{method}() takes no keyword {name!r}.")


_FORMS = tuple(joined.__kwdefaults__ or ())


def common_dtype(tensors: Sequence[Tensor]) -> torch.dtype:
    """The dtype that `torch.stack` gives these."""
    return functools.reduce(torch.promote_types, {tensor.dtype for tensor in tensors})


def promoted(tensors: list[Tensor]) -> list[Tensor]:
    if all(tensor.dtype is tensors[0].dtype for tensor in tensors):
        return tensors
    dtype = common_dtype(tensors)
    return [tensor.to(dtype) for tensor in tensors]


def _padded(rows: list[Any], side: str, value: float) -> Tensor:
    if side not in ("left", "right"):
        raise RuntimeError(f"padding_side must be 'left' or 'right', not {side!r}.")
    tensors = promoted(
        [_padded(row, side, value) if isinstance(row, list) else row for row in rows]
    )
    if any(tensor.ndim != tensors[0].ndim for tensor in tensors):
        raise RuntimeError("Tensors that differ in their number of dimensions cannot be padded.")
    sizes = [max(sizes) for sizes in zip(*(tensor.shape for tensor in tensors))]
    result = tensors[0].new_full((len(tensors), *sizes), value)
    for number, tensor in enumerate(tensors):
        result[number][tuple(_corner(tensor.shape, sizes, side))] = tensor
    return result


def _corner(shape: Size, sizes: list[int], side: str) -> Iterator[slice]:
    for own, size in zip(shape, sizes):
        yield slice(own) if side == "right" else slice(size - own, size)


def common_shape(shapes: Sequence[Sequence[int]]) -> Size:
    """The size that the shapes share in each dimension, or -1. Just `[-1]` if ranks differ."""
    first = shapes[0]
    for shape in shapes:
        if shape != first:
            break
    else:
        return as_size(first)
    if any(len(shape) != len(first) for shape in shapes):
        return Size([-1])
    return Size([sizes[0] if min(sizes) == max(sizes) else -1 for sizes in zip(*shapes)])
