"""Choosing and filling elements by a mask over the batch."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.keys import Path
from ..._core.leaves import is_non_tensor
from ..._core.node import Node
from ..._core.operands import Pairs, broadcast, completed, from_array, is_batched, spread
from ..._core.torch_functions import implements
from ..._core.trees import with_leaves
from ..._core.whole_leaves import across_batch
from .kernels import Kernel, run_
from .objects import chosen_objects, combine_objects
from .uneven import are_uneven, by_member, check_keys, holds_stack, padding_with

_WHERE = Kernel("where")
_FILL, _FILL_ = Kernel("masked_fill"), Kernel("masked_fill_")


def where(
    self: T,
    condition: Tensor,
    other: Any,
    *,
    out: Any = None,
    pad: float | None = None,
    update_batch_size: bool = False,
) -> T:
    """Return these elements where a mask is true, and those of `other` elsewhere."""
    td: Any = self
    if is_non_tensor(td) and is_non_tensor(other):
        return _where_objects(td, other, _over_batch(td, condition), out)
    has_stack = isinstance(other, Node) and (holds_stack(td) or holds_stack(other))
    if has_stack and are_uneven(td, other):
        if pad is None:
            check_keys(td, other)
        result = by_member(td, other, _checked(td, condition), pad)
        if out is None:
            return result
        # A dense `out` cannot take members of different shapes, so the leaves broadcast instead.
        if holds_stack(out) or all(
            -1 not in result.get_item_shape(k) for k in result.keys(True, True)
        ):
            return _store(result, out, update_batch_size)
    if isinstance(other, Node):
        td, (other,) = broadcast(td, [other])
        if pad is not None:
            padding = padding_with(pad)
            td, other = completed(td, other, padding), completed(other, td, padding)
    elif is_batched(other := from_array(other, td)):
        # As in torch.where, a tensor lines up with the last dimensions of each leaf.
        tensor = other
        other = across_batch(td, lambda leaf: tensor.expand_as(leaf))
    condition = _over_batch(td, condition)
    pairs = Pairs(td, [condition, other], same_keys=True)
    result = with_leaves(td, _WHERE.run(pairs.columns, {}))
    if pairs.has_objects and isinstance(other, Node):
        combine_objects(result, other, _choose, condition)
    return result if out is None else _store(result, out, update_batch_size)


def masked_fill(self: T, mask: Tensor, value: float) -> T:
    """Return a copy that has `value` wherever a mask is true."""
    pairs = Pairs(self, [_over_batch(self, mask), value], fit="into")
    return with_leaves(self, _FILL.run(pairs.columns, {}))


def masked_fill_(self: T, mask: Tensor, value: float) -> T:
    """Write `value` into every leaf wherever a mask is true."""
    run_(_FILL_, Pairs(self, [_over_batch(self, mask), value], fit="into"), {})
    return self


def _over_batch(td: Node, mask: Tensor) -> Tensor:
    return spread(_checked(td, mask), td._batch_size)


def _checked(td: Node, mask: Tensor) -> Tensor:
    if not all(m in (1, size) or size < 0 for m, size in zip(mask.shape, td._batch_size)):
        raise RuntimeError(
            f"A mask of shape {list(mask.shape)} does not fit batch size {list(td._batch_size)}."
        )
    return mask


def _choose(path: Path, mine: Any, theirs: Any, condition: Tensor) -> Any:
    both = is_non_tensor(mine) and is_non_tensor(theirs)
    return chosen_objects(mine, theirs, condition) if both else None


def _where_objects(mine: Any, theirs: Any, condition: Tensor, out: Any) -> Any:
    result = (chosen_objects(mine, theirs, condition) if condition.any() else theirs).copy()
    # One object for the whole batch cannot take one for each position.
    if out is None or (result._has_members() and not out._has_members()):
        return result
    return out.update(result)


def _store(result: Node, out: Any, update_batch_size: bool) -> Any:
    if out._locked and are_uneven(result, out):
        out._check_unlocked()  # A copy into its leaves would broadcast a short member.
    size, own = result._batch_size, out._batch_size
    if update_batch_size and own != size and own == size[: len(own)]:
        out.batch_size = size
    return out.update(result, inplace=out._locked, update_batch_size=update_batch_size)


@implements(torch.where)
def _where(condition: Any, input: Any, other: Any, *, out: Any = None) -> Any:
    if isinstance(condition, Node):
        return NotImplemented
    if isinstance(input, builtin.TensorCollection):
        return input.where(condition, other, out=out)
    return (
        other.where(~condition, input, out=out)
        if isinstance(other, builtin.TensorCollection)
        else NotImplemented
    )
