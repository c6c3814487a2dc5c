"""`where` between lazy stacks whose members differ in shape or keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torch import Tensor

from ..._core.keys import Path
from ..._core.leaves import is_branch
from ..._core.operands import completed, holds_tensors, key_mismatch


def padding_with(pad: float) -> Callable[[Tensor], Tensor]:
    return lambda leaf: leaf.new_full((), pad).expand_as(leaf)


def _are_branches(*values: Any) -> bool:
    return all(map(is_branch, values))


def _stack_among(mine: Any, theirs: Any) -> Any:
    """One of the two that is a lazy stack, if the other has as many rows along its dimension."""
    for node in (mine, theirs):
        if node._has_members() and mine.ndim == theirs.ndim:
            dim = node._unwrapped().stack_dim
            return node if mine.shape[dim] == theirs.shape[dim] else None
    return None


def _tensor_keys(node: Any) -> set[str]:
    return {key for key in node._keys() if holds_tensors(node._peek(key))}


def holds_stack(node: Any) -> bool:
    """Whether there is a lazy stack at any depth. Without one, no pair is uneven."""
    return node._has_members() or any(map(holds_stack, node._children()))


def are_uneven(mine: Any, theirs: Any, in_stack: bool = False) -> bool:
    """Whether a member of a lazy stack, at any depth, has other shapes or keys than its partner."""
    if (stack := _stack_among(mine, theirs)) is not None:
        dim = stack._unwrapped().stack_dim
        return any(are_uneven(*pair, True) for pair in zip(mine.unbind(dim), theirs.unbind(dim)))
    if in_stack and (mine.shape != theirs.shape or _tensor_keys(mine) != _tensor_keys(theirs)):
        return True
    for key in mine._keys():
        left, right = mine._peek(key), theirs._peek(key)
        if _are_branches(left, right):
            if are_uneven(left, right, in_stack):
                return True
        elif in_stack and isinstance(left, Tensor) and isinstance(right, Tensor):
            shape = mine.get_item_shape(key)
            if shape != theirs.get_item_shape(key):
                return True
    return False


def check_keys(mine: Any, theirs: Any, path: Path = ()) -> None:
    """Refuse a key that every member on one side has, and none on the other."""
    for node, other, holder in ((mine, theirs, "the first"), (theirs, mine, "the second")):
        for key in _tensor_keys(node):
            if not any(part._has(key) for (part,) in other._parts()):
                raise key_mismatch((*path, key), holder)
    for key in mine._keys():
        if _are_branches(left := mine._peek(key), right := theirs._peek(key)):
            check_keys(left, right, (*path, key))


def by_member(mine: Any, theirs: Any, mask: Tensor, pad: float | None) -> Any:
    """`where` for an uneven pair. A member whose rows all come from one side is taken whole."""
    if (stack := _stack_among(mine, theirs)) is not None:
        inner = stack._unwrapped()
        dim, count = inner.stack_dim, len(inner.tensordicts)
        if mask.ndim <= dim:
            masks = [mask] * count
        else:
            masks = [mask.select(dim, n if mask.shape[dim] > 1 else 0) for n in range(count)]
        rows = zip(mine._unwrapped().unbind(dim), theirs._unwrapped().unbind(dim), masks)
        members = [_member(*row, pad) for row in rows]
        return mine._wrap(inner._restacked(members))
    uneven = {}
    for key in mine._keys():
        left, right = mine._peek(key), theirs._peek(key)
        if _are_branches(left, right) and are_uneven(left, right):
            uneven[key] = by_member(left, right, mask, pad)
    left, right = (side._unwrapped().exclude(*uneven) for side in (mine, theirs))
    entries = dict.fromkeys(mine._keys()) | dict(left.where(mask, right, pad=pad)._items()) | uneven
    return mine._holding(entries)


def _member(mine: Any, theirs: Any, mask: Tensor, pad: float | None) -> Any:
    if not are_uneven(mine, theirs, True) or (mask.any() and not mask.all()):
        return mine.where(mask, theirs, pad=pad)
    taken, left = (mine, theirs) if mask.all() else (theirs, mine)
    if pad is not None and taken.shape == left.shape:
        taken = completed(taken, left, padding_with(pad))
    return taken.clone()
