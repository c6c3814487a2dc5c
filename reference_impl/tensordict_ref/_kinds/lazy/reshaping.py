"""Shape operations on a lazy stack.

An operation is known only as a function of a tensor. Applied to a grid of member numbers, it shows
which dimensions of the result run over the members, and the result is a lazy stack along those.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch import Size, Tensor

from ..._core.dims import Names, with_dim, without_dims, without_names
from ..._core.stacks import is_uneven

if TYPE_CHECKING:
    from .stack import LazyStackedTensorDict as Stack

Function = Callable[[Tensor], Tensor]


def reshaped(stack: Stack, function: Function, batch_size: Size, names: Names) -> Any:
    """The result of `stack._reshape`, or None if it scatters the elements of members that agree."""
    count, stack_dim = len(stack.tensordicts), stack.stack_dim
    shape = with_dim(stack.tensordicts[0]._batch_size, stack_dim, count)
    shape = Size(1 if size < 0 else size for size in shape)
    strides = [int(dim == stack_dim) for dim in range(len(shape))]
    numbers = torch.arange(count, device="cpu").as_strided(shape, strides)
    must_share = False
    try:
        owners = function(numbers)
    except RuntimeError:  # Only `view` minds the strides. Any other cause raises again.
        owners, must_share = function(numbers.contiguous()), True
    if same_storage(owners, numbers):
        # Each member stays whole. Of several dimensions of size 1, any may serve as the stack's.
        moving = [dim for dim, stride in enumerate(owners.stride()) if stride]
        dims = [dim for dim in moving if owners.shape[dim] > 1] or moving[-1:]
        cell = _applying(stack, function, dims, names, is_copy=False)
    else:
        dims = [d for d in range(owners.ndim) if not (owners == owners.narrow(d, 0, 1)).all()]
        if len(dims) > 1 and not stack._is_non_tensor:
            if must_share:
                raise RuntimeError(
                    f"A lazy stack has no view of the batch size {list(batch_size)}, which would "
                    "mix its members. Call reshape(), which copies."
                )
            if not is_uneven(stack):
                return None
        if not dims and stack_dim < owners.ndim:
            dims = [stack_dim]
        if -1 in stack._batch_size:
            cell = _applying(stack, function, dims, names, is_copy=True)
        else:
            cell = _gathering(stack, function, dims, names)
    front = owners.movedim(dims, list(range(len(dims))))
    numbers = _first_of_each(front, len(dims))
    places = itertools.product(*map(range, numbers.shape))
    cells = [
        cell(stack.tensordicts[number], place)
        for number, place in zip(numbers.flatten().tolist(), places)
    ]
    return stack._nested(cells, dims, numbers.shape, names)


def _applying(
    stack: Stack, function: Function, dims: list[int], names: Names, is_copy: bool
) -> Callable[[Any, tuple[int, ...]], Any]:
    """Makes cells by applying `function` to one member, which poses as all of them."""
    count, stack_dim = len(stack.tensordicts), stack.stack_dim
    inner_names = without_names(names, dims)
    layouts: dict[Size, tuple[Size, bool]] = {}

    def cell(member: Any, place: tuple[int, ...]) -> Any:
        def on_leaf(leaf: Tensor) -> Tensor:
            whole = leaf.unsqueeze(stack_dim).expand(with_dim(leaf.shape, stack_dim, count))
            result = function(whole)
            for dim, at in zip(reversed(dims), reversed(place)):
                result = result.select(dim, at)
            return result.clone() if is_copy else result

        if member._batch_size not in layouts:
            before = positions([abs(size) for size in member._batch_size])
            after = on_leaf(before)
            layouts[member._batch_size] = after.shape, not is_copy and torch.equal(before, after)
        batch_size, unchanged = layouts[member._batch_size]
        if unchanged and member._names == inner_names:
            return member
        return member._reshape(on_leaf, batch_size, inner_names)

    return cell


def _gathering(
    stack: Stack, function: Function, dims: list[int], names: Names
) -> Callable[[Any, tuple[int, ...]], Any]:
    """Makes cells by taking from each member the positions that `function` puts there."""
    shape, stack_dim = stack._batch_size, stack.stack_dim
    inner = without_dims(shape, [stack_dim])
    before = positions(inner).unsqueeze(stack_dim).expand(shape).contiguous()
    moved = function(before)
    keeps_order = same_storage(moved, before) and moved.is_contiguous()
    moved = moved.movedim(dims, list(range(len(dims))))
    batch_size, inner_names = moved.shape[len(dims) :], without_names(names, dims)

    # Where the stack dimension merges with the first ones of the members, the cells are their rows.
    merged = len(inner) - len(batch_size)
    are_rows = keeps_order and merged >= 0 and inner[merged:] == batch_size and not stack_dim
    are_rows = are_rows and dims == list(range(len(dims))) and not (names or stack._names)
    starts = _first_of_each(moved, len(dims)).numpy()
    rows_of: dict[int, list[Any]] = {}

    def cell(member: Any, place: tuple[int, ...]) -> Any:
        if are_rows:
            if id(member) not in rows_of:
                rows_of[id(member)] = _rows(member, merged)
            return rows_of[id(member)][starts[place] // batch_size.numel()]

        def on_leaf(leaf: Tensor) -> Tensor:
            where, features = moved[place].flatten(), leaf.shape[len(inner) :]
            rows = leaf.reshape(inner.numel(), *features)
            first = int(where[0])
            if keeps_order and int(where[-1]) - first == len(where) - 1:
                return rows[first : first + len(where)].reshape(batch_size + features)
            return rows[where].reshape(batch_size + features)

        return member._reshape(on_leaf, batch_size, inner_names)

    return cell


def _first_of_each(grid: Tensor, depth: int) -> Tensor:
    """The first element of each cell of a grid whose first `depth` dimensions count the cells."""
    return grid[(slice(None),) * depth + (0,) * (grid.ndim - depth)]


def _rows(node: Any, depth: int) -> list[Any]:
    return [cell for row in node.unbind(0) for cell in _rows(row, depth - 1)] if depth else [node]


def same_storage(result: Tensor, source: Tensor) -> bool:
    return result.untyped_storage().data_ptr() == source.untyped_storage().data_ptr()


def positions(shape: Sequence[int]) -> Tensor:
    return torch.arange(Size(shape).numel(), device="cpu").view(tuple(shape))
