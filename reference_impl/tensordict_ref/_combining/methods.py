"""This topic's methods, as one base class."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import torch
from torch import Tensor

from .._core.keys import Key, as_key, as_path
from .._shape.methods import ShapeMethods
from . import joining, packing, padding


class CombiningMethods(ShapeMethods):
    @classmethod
    def stack(cls, input: Sequence[Any], dim: int = 0, *, out: Any = None) -> Any:
        """Stack tensordicts along a new batch dimension."""
        return joining.stack(input, dim, out=out)

    @classmethod
    def cat(cls, input: Sequence[Any], dim: int = 0, *, out: Any = None) -> Any:
        """Concatenate tensordicts along a batch dimension."""
        return joining.cat(input, dim, out=out)

    def pad(
        self, pad_size: Sequence[int], value: float = 0.0, inplace: bool = False, safe: bool = True
    ) -> Self:
        """Pad the batch dimensions of a tensordict with a constant."""
        return padding.pad(self, pad_size, value, inplace, safe)

    def pack(
        self, dim: int = -1, *, layout: packing.PackLayout | None = None
    ) -> tuple[Tensor, packing.PackLayout]:
        """Put the features of all leaves side by side in one tensor."""
        return packing.pack(self, dim, layout)

    def stack_tensors(
        self, *keys: Key, out_key: Key, dim: int = 0, keep_entries: bool = False
    ) -> Self:
        """Replace some entries by one that holds them stacked."""
        return self._merge_entries(torch.stack, keys, out_key, dim, keep_entries)

    def cat_tensors(
        self, *keys: Key, out_key: Key, dim: int = 0, keep_entries: bool = False
    ) -> Self:
        """Replace some entries by one that holds them concatenated."""
        return self._merge_entries(torch.cat, keys, out_key, dim, keep_entries)

    def stack_from_tensordict(
        self, dim: int = 0, *, sorted: bool | list[Key] | None = None, out: Tensor | None = None
    ) -> Tensor:
        """Return all the leaves stacked into one tensor."""
        return torch.stack(self._leaves_in_order(sorted), dim, out=out)

    def cat_from_tensordict(
        self, dim: int = 0, *, sorted: bool | list[Key] | None = None, out: Tensor | None = None
    ) -> Tensor:
        """Return all the leaves concatenated into one tensor."""
        return torch.cat(self._leaves_in_order(sorted), dim, out=out)

    def _merge_entries(
        self, join: Callable[..., Any], keys: Sequence[Key], out_key: Key, dim: int, keep: bool
    ) -> Self:
        paths, target = [as_path(key) for key in keys], as_path(out_key)
        merged = join([self._read(path) for path in paths], dim)
        # Writing the result already replaces whatever lies at or below its key.
        spent = [] if keep else [p for p in dict.fromkeys(paths) if p[: len(target)] != target]
        for path in spent:
            self._find(path[:-1])._check_unlocked()
        if any(target[: len(path)] == path for path in spent):
            # The result goes below an entry that is to be removed: try that on a copy first.
            self.exclude(*spent).clone(False).set(target, merged)
            return self.exclude(*spent, inplace=True).set(target, merged)
        return self.set(target, merged).exclude(*spent, inplace=True)

    def _leaves_in_order(self, order: bool | list[Key] | None) -> list[Tensor]:
        leaves = dict(self.items(True, True, sort=order is True))
        if order is None or isinstance(order, bool):
            return list(leaves.values())
        keys = [as_key(as_path(key)) for key in order]
        for key in leaves.keys() ^ set(keys):
            raise RuntimeError(f"sorted must list exactly the leaves, and differs at {key!r}.")
        return [leaves[key] for key in keys]
