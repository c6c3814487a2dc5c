"""Joining the entries of one tensordict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.builtin import T
from ..._core.keys import Key, as_key, as_path
from ..._core.trees import read_entry


def stack_tensors(self: T, *keys: Key, out_key: Key, dim: int = 0, keep_entries: bool = False) -> T:
    """Replace some entries by one that holds them stacked."""
    return _merge_entries(self, torch.stack, keys, out_key, dim, keep_entries)


def cat_tensors(self: T, *keys: Key, out_key: Key, dim: int = 0, keep_entries: bool = False) -> T:
    """Replace some entries by one that holds them concatenated."""
    return _merge_entries(self, torch.cat, keys, out_key, dim, keep_entries)


def stack_from_tensordict(
    self: T, dim: int = 0, *, sorted: bool | list[Key] | None = None, out: Tensor | None = None
) -> Tensor:
    """Return all the leaves stacked into one tensor."""
    return torch.stack(_leaves_in_order(self, sorted), dim, out=out)


def cat_from_tensordict(
    self: T, dim: int = 0, *, sorted: bool | list[Key] | None = None, out: Tensor | None = None
) -> Tensor:
    """Return all the leaves concatenated into one tensor."""
    return torch.cat(_leaves_in_order(self, sorted), dim, out=out)


def _merge_entries(
    self: T, join: Callable[..., Any], keys: Sequence[Key], out_key: Key, dim: int, keep: bool
) -> T:
    paths, target = [as_path(key) for key in keys], as_path(out_key)
    merged = join([read_entry(self, path) for path in paths], dim)
    # Writing the result already replaces whatever lies at or below its key.
    spent = [] if keep else [p for p in dict.fromkeys(paths) if p[: len(target)] != target]
    for path in spent:
        self._find(path[:-1])._check_unlocked()
    if any(target[: len(path)] == path for path in spent):
        # The result goes below an entry that is to be removed: try that on a copy first.
        self.exclude(*spent).clone(False).set(target, merged)
        return self.exclude(*spent, inplace=True).set(target, merged)
    return self.set(target, merged).exclude(*spent, inplace=True)


def _leaves_in_order(self: T, order: bool | list[Key] | None) -> list[Tensor]:
    leaves = dict(self.items(True, True, sort=order is True))
    if order is None or isinstance(order, bool):
        return list(leaves.values())
    keys = [as_key(as_path(key)) for key in order]
    for key in leaves.keys() ^ set(keys):
        raise RuntimeError(f"sorted must list exactly the leaves, and differs at {key!r}.")
    return [leaves[key] for key in keys]
