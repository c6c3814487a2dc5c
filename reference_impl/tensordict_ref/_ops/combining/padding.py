"""Padding the batch dimensions of one tensordict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import plan_replacement
from ..._core.keys import Path, as_key
from ..._core.node import BatchExempt
from ..._core.roles import roles_kept
from ..._core.stacks import is_uneven
from .joining import cat

Margins = list[tuple[int, int]]


def pad(
    tensordict: T,
    pad_size: Sequence[int],
    value: float = 0.0,
    inplace: bool = False,
    safe: bool = True,
) -> T:
    """Pad the batch dimensions of a tensordict with a constant."""
    size = tensordict._batch_size
    if len(pad_size) % 2 or len(pad_size) > 2 * len(size):
        raise RuntimeError(
            f"pad_size needs two numbers for each of at most {len(size)} batch dimensions, "
            f"and has {len(pad_size)}."
        )
    margins = list(zip(pad_size[::2], pad_size[1::2]))
    if min(_grown(size, margins), default=0) < 0:
        raise RuntimeError(
            f"pad_size {list(pad_size)} removes more than the batch size {list(size)}."
        )
    if not inplace:
        return _padded(tensordict, margins, value, ())
    # `safe` has nothing to switch off: the tensordict changes only once every leaf is padded.
    changes: list[Callable[[], object]] = []
    _plan(tensordict, margins, value, changes)
    with roles_kept(tensordict):
        for change in changes:
            change()
    return tensordict


def pad_leaf(leaf: Any, margins: Margins, value: Any) -> Any:
    """A leaf with `value` in the margins of its first dimensions. Non-tensor data gets None."""
    if isinstance(leaf, Tensor):
        margins = margins + [(0, 0)] * (leaf.ndim - len(margins))
        return torch.nn.functional.pad(
            leaf, [n for pair in margins[::-1] for n in pair], value=value
        )
    if not any(map(any, margins)):
        return leaf._detached()
    for dim, (before, after) in enumerate(margins):
        if before or after:
            kept = slice(max(-before, 0), leaf._batch_size[dim] + min(after, 0))
            leaf = leaf[(slice(None),) * dim + (kept,)]
            pieces = [_nones(leaf, dim, before), leaf, _nones(leaf, dim, after)]
            leaf = cat([piece for piece in pieces if piece._batch_size[dim]] or [leaf], dim)
    return leaf


def _nones(like: Any, dim: int, length: int) -> Any:
    size = (*like._batch_size[:dim], max(length, 0), *like._batch_size[dim + 1 :])
    return builtin.NonTensorData(None, batch_size=size, names=like._names, device=like._device)


def _grown(size: Size, margins: Margins) -> Size:
    return Size([*(n + sum(pair) for n, pair in zip(size, margins)), *size[len(margins) :]])


def _padded_value(item: Any, margins: Margins, value: float, size: Size, path: Path) -> Any:
    if isinstance(item, BatchExempt):
        return item._rebatched(size)
    if not isinstance(item, Tensor) and not item._is_non_tensor:
        return _padded(item, margins, value, path)
    try:
        return pad_leaf(item, margins, value)
    except RuntimeError as error:
        raise RuntimeError(f"Cannot pad the entry {as_key(path)!r}: {error}") from error


def _padded(node: Any, margins: Margins, value: float, path: Path) -> Any:
    if node._has_members() and is_uneven(node):
        return pad(node._map(torch.clone), [n for pair in margins for n in pair], value, True)
    size = _grown(node._batch_size, margins)
    entries = {
        key: _padded_value(item, margins, value, size, (*path, key)) for key, item in node._items()
    }
    return node._like(entries, size, node._names, node._device)


def _plan(node: Any, margins: Margins, value: float, changes: list[Any]) -> None:
    """Add to `changes` the steps that pad `node` and each node below it."""
    node._check_unlocked()
    inner = node._unwrapped()
    if isinstance(inner, builtin.LazyStackedTensorDict):
        members = _planned_members(inner, margins, value, changes)
        changes.append(partial(inner.tensordicts.__setitem__, slice(None), members))
        return
    size = _grown(node._batch_size, margins)
    entries = node._copied_items()
    for key, item in entries.items():
        if isinstance(item, Tensor) or item._is_non_tensor:
            entries[key] = _padded_value(item, margins, value, size, (key,))
        else:
            _plan(item, margins, value, changes)
    padded = builtin.TensorDict._new(entries, size, node._names, node._device)
    changes += plan_replacement(node, padded, keep_nested=False)


def _planned_members(stack: Any, margins: Margins, value: float, changes: list[Any]) -> list[Any]:
    dim, members = stack.stack_dim, stack.tensordicts
    before, after = margins[dim] if dim < len(margins) else (0, 0)
    others = margins[:dim] + margins[dim + 1 :]
    kept = members[max(-before, 0) : len(members) + min(after, 0)]
    for member in kept if any(map(any, others)) else ():
        _plan(member, others, value, changes)

    def blanks(count: int) -> list[Any]:
        no_rows = members[0].unsqueeze(0)[:0]
        return (
            list(_padded(no_rows, [(0, count), *others], value, ()).unbind(0)) if count > 0 else []
        )

    return [*blanks(before), *kept, *blanks(after)]
