"""Nested tensors, on whose first dimension torch has few operations."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor


def by_rows(
    key: str, leaf: Tensor, function: Callable[[Tensor], Tensor], error: Exception
) -> Tensor:
    """The second try after `function(leaf)` has failed: move whole rows, or name the key."""
    if leaf.is_nested and (rows := _moved_rows(leaf, function)) is not None:
        return rows
    raise type(error)(f"{error} (for the entry {key!r})") from error


def _moved_rows(leaf: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor | None:
    rows = leaf.unbind(0)
    try:
        positions = function(torch.arange(len(rows), device="cpu"))
    except (RuntimeError, IndexError):
        return None
    if positions.ndim != 1:
        return None if positions.ndim else rows[int(positions)]
    if len(positions) == 0 and leaf.layout is torch.jagged:
        values, offsets = leaf.values()[:0], leaf.offsets()[:1]  # type: ignore[attr-defined]
        return torch.nested.nested_tensor_from_jagged(values, offsets)
    return torch.nested.as_nested_tensor(
        [rows[at] for at in positions.tolist()], layout=leaf.layout
    )
