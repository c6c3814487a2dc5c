"""Non-tensor data in comparisons, selections and reductions."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.keys import Path
from ..._core.node import Node
from ..._core.operands import spread


def equal_objects(first: Any, second: Any) -> Tensor:
    """For each position of the batch, whether the two hold equal objects."""
    equal = first == second
    # Two single arrays compare element by element.
    return equal if equal.shape == first._batch_size else equal.all().repeat(first._batch_size)


def as_numbers(objects: Any, leaf: Tensor) -> Tensor:
    """What `leaf` is compared with: the objects, if numbers of its shape, and otherwise NaN."""
    with contextlib.suppress(TypeError, ValueError, RuntimeError):
        numbers = torch.as_tensor(objects.tolist(), device=leaf.device)
        if numbers.shape == leaf.shape:
            return numbers
    return torch.full(leaf.shape, torch.nan, device=leaf.device)


def _picked(depth: int, keep: Any, mine: Any, theirs: Any) -> Any:
    if not depth:
        return builtin.NonTensorData(mine if keep else theirs)
    return builtin.NonTensorStack(*(_picked(depth - 1, *row) for row in zip(keep, mine, theirs)))


def chosen_objects(first: Any, second: Any, condition: Tensor) -> Any:
    """The objects of `first` where `condition` holds, and those of `second` elsewhere."""
    size = first._batch_size
    condition = spread(condition, size).reshape(size)
    if (condition | equal_objects(first, second)).all():
        return first
    chosen = _picked(len(size), condition.tolist(), first.tolist(), second.tolist())
    chosen = chosen._map(lambda leaf: leaf, first._device)
    if first._names:
        chosen.names = first._names
    return chosen


def combine_objects(
    result: Node, other: Node, combine: Callable[..., Any], *masks: Tensor, path: Path = ()
) -> None:
    """Where a side has non-tensor data, store `combine(path, mine, theirs, *masks)`.

    `result` is a new tree. A side that lacks the key gives None, and so does `combine` to skip it.
    """
    spread_masks = [spread(mask, result._batch_size) for mask in masks]
    for part, piece, *rows in result._parts(other, *spread_masks):
        for key in dict.fromkeys([*part._keys(), *piece._keys()]):
            sides = part._get(key), piece._get(key)
            nodes = [side for side in sides if isinstance(side, Node)]
            if any(node._is_non_tensor for node in nodes):
                if (value := combine((*path, key), *sides, *rows)) is not None:
                    part._put(key, value)
            elif len(nodes) == 2:
                combine_objects(nodes[0], nodes[1], combine, *rows, path=(*path, key))
