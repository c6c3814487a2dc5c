"""Non-tensor data in comparisons, selections and reductions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

import tensordict_ref as lib

from .._core.keys import Path
from .._core.node import Node
from .operands import spread


def same_object(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if hasattr(first, "shape") or hasattr(second, "shape"):
        # Arrays compare element by element.
        shapes = getattr(first, "shape", ()), getattr(second, "shape", ())
        return shapes[0] == shapes[1] and bool((first == second).all())
    return bool(first == second)


def uniform_part(value: Any) -> Any:
    """A `NonTensorData` with the object that every position of `value` holds, or None."""
    parts = [part for (part,) in value._parts()]
    if parts and all(same_object(parts[0]._content(), part._content()) for part in parts):
        return parts[0]
    return None


def _cellwise(function: Callable[..., Any], join: Any, depth: int, *lists: Any) -> Any:
    if not depth:
        return function(*lists)
    return join([_cellwise(function, join, depth - 1, *rows) for rows in zip(*lists)])


def equal_objects(first: Any, second: Any) -> Tensor:
    """For each position of the batch, whether the two hold equal objects."""
    size, device = first._batch_size, first._device
    if isinstance(first, lib.NonTensorData) and isinstance(second, lib.NonTensorData):
        return torch.full(size, same_object(first._content(), second._content()), device=device)
    cells = _cellwise(same_object, list, len(size), first.tolist(), second.tolist())
    return torch.tensor(cells, dtype=torch.bool, device=device).reshape(size)


def chosen_objects(first: Any, second: Any, condition: Tensor) -> Any:
    """The objects of `first` where `condition` holds, and those of `second` elsewhere."""
    size = first._batch_size
    condition = spread(condition, size).reshape(size)
    if (condition | equal_objects(first, second)).all():
        return first
    chosen = _cellwise(
        lambda keep, mine, theirs: lib.NonTensorData(mine if keep else theirs),
        lambda rows: lib.NonTensorStack(*rows),
        len(size),
        condition.tolist(),
        first.tolist(),
        second.tolist(),
    )
    chosen = chosen._map(lambda leaf: leaf, first._device)
    if first._names:
        chosen.names = first._names
    return chosen


def settle_objects(
    result: Node, other: Node, settle: Callable[..., Any], *masks: Tensor, path: Path = ()
) -> None:
    """Give each key with non-tensor data on a side the value `settle(path, mine, theirs, *masks)`.

    `result` is a new tree. A side that lacks the key gives None, and so does `settle` to skip it.
    """
    spread_masks = [spread(mask, result._batch_size) for mask in masks]
    for part, piece, *rows in result._parts(other, *spread_masks):
        for key in dict.fromkeys([*part._keys(), *piece._keys()]):
            sides = part._get(key), piece._get(key)
            nodes = [side for side in sides if isinstance(side, Node)]
            if any(node._is_non_tensor for node in nodes):
                if (value := settle((*path, key), *sides, *rows)) is not None:
                    part._put(key, value)
            elif len(nodes) == 2:
                settle_objects(nodes[0], nodes[1], settle, *rows, path=(*path, key))


def is_object(value: Any) -> bool:
    return isinstance(value, Node) and value._is_non_tensor
