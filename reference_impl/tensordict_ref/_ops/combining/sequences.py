"""Batches of samples that differ in length."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.keys import Key, Path, as_key, as_path
from ..._core.leaves import is_tensorclass
from ..._core.member_tensors import promoted
from ..._core.node import BatchExempt
from ..._core.stacks import exclusive_key_error, exclusive_keys
from .joining import stack, write_out
from .padding import pad_leaf


def pad_sequence(
    list_of_tensordicts: Sequence[T],
    pad_dim: int = 0,
    padding_value: float | Mapping[Key, float] = 0.0,
    out: T | None = None,
    return_mask: bool | Key = False,
    padding_side: str = "right",
) -> T:
    """Pad tensordicts to one length, and stack them."""
    samples = list(list_of_tensordicts)
    if not samples:
        raise RuntimeError("pad_sequence needs at least one tensordict.")
    if padding_side not in ("left", "right"):
        raise ValueError(f"padding_side is 'left' or 'right', not {padding_side!r}.")
    first = samples[0]
    mask_key = "masks" if return_mask is True else return_mask
    if mask_key and is_tensorclass(first):
        raise RuntimeError("A tensorclass has no field for the masks, so return_mask is refused.")
    if mask_key and any(sample.get(mask_key, None) is not None for sample in samples):
        raise ValueError(
            f"The samples already have an entry {mask_key!r} where the masks would go."
        )
    padder = _Padder(pad_dim, padding_side == "left", bool(mask_key))
    if isinstance(padding_value, Mapping):
        padder.values = {as_path(key): value for key, value in padding_value.items()}
        for path in padder.values:
            if not isinstance(first.get(path, None), Tensor):
                raise KeyError(f"padding_value names {as_key(path)!r}, which is no tensor entry.")
    else:
        padder.value = padding_value
    result = stack(padder.equalized(samples, _padded_batch_dim(first, pad_dim), ()))
    if mask_key:
        result.set(mask_key, padder.masks_for(result))
    return result if out is None else write_out(out, result)


def _padded_batch_dim(sample: Any, pad_dim: int) -> int | None:
    """The batch dimension that `pad_dim` stands for in every leaf, if there is one."""
    leaves = [leaf for leaf in sample._tensors() if not isinstance(leaf, BatchExempt)]
    ndim = len(sample._batch_size)
    dims = {pad_dim + leaf.ndim if pad_dim < 0 else pad_dim for leaf in leaves or [sample]}
    return min(dims) if len(dims) == 1 and 0 <= min(dims) < ndim else None


@dataclass
class _Padder:
    dim: int
    left: bool
    with_masks: bool
    value: float = 0.0
    values: dict[Path, float] = field(default_factory=dict)
    masks: dict[Path, tuple[int, Tensor]] = field(default_factory=dict)

    def equalized(self, nodes: list[Any], batch_dim: int | None, path: Path) -> list[Any]:
        """The nodes, with each entry padded to the longest of its key."""
        for node in nodes:
            if lost := exclusive_keys(node):
                raise exclusive_key_error("pad_sequence", (*path, min(lost)))
        sizes = [node._batch_size for node in nodes]
        if batch_dim is not None:
            longest = max(size[batch_dim] for size in sizes)
            sizes = [Size((*s[:batch_dim], longest, *s[batch_dim + 1 :])) for s in sizes]
        tables = [dict(node._items()) for node in nodes]
        for key, value in tables[0].items():
            if not all(key in table for table in tables):
                continue  # Stacking reports it.
            column = [table[key] for table in tables]
            if isinstance(value, BatchExempt):
                column = [item._rebatched(size) for item, size in zip(column, sizes)]
            elif isinstance(value, Tensor):
                column = self._tensors(column, sizes, (*path, key))
            elif not value._is_non_tensor:
                inner = _padded_batch_dim(value, self.dim) if batch_dim is None else batch_dim
                column = self.equalized(column, inner, (*path, key))
            elif batch_dim is not None:
                column = self._lengthened(column, batch_dim, None)
            for table, item in zip(tables, column):
                table[key] = item
        rows = zip(nodes, tables, sizes)
        return [node._like(table, size, node._names, node._device) for node, table, size in rows]

    def _tensors(self, column: list[Tensor], sizes: list[Size], path: Path) -> list[Tensor]:
        if not all(-leaf.ndim <= self.dim < leaf.ndim for leaf in column):
            raise IndexError(f"pad_dim {self.dim} is out of range for the entry {as_key(path)!r}.")
        dim = self.dim % column[0].ndim
        padded = self._lengthened(promoted(column), dim, self.values.get(path, self.value))
        if any(leaf.shape[: len(size)] != size for leaf, size in zip(padded, sizes)):
            raise ValueError(
                f"pad_dim {self.dim} is a batch dimension of {as_key(path)!r} but not of every "
                "entry, so the batch size cannot grow to fit that entry."
            )
        if self.with_masks:
            valid = [leaf.new_ones(leaf.shape[dim], dtype=torch.bool) for leaf in column]
            self.masks[path] = dim, torch.stack(self._lengthened(valid, 0, False))
        return padded

    def _lengthened(self, column: list[Any], dim: int, value: Any) -> list[Any]:
        longest = max(item.shape[dim] for item in column)
        gaps = [longest - item.shape[dim] for item in column]
        margins = [[(0, 0)] * dim + [(gap, 0) if self.left else (0, gap)] for gap in gaps]
        return [pad_leaf(item, margin, value) for item, margin in zip(column, margins)]

    def masks_for(self, result: Any) -> Any:
        masks = builtin.TensorDict(batch_size=result._batch_size, device=result._device)
        for path, (dim, valid) in self.masks.items():
            size = result._find(path[:-1])._batch_size
            if dim + 1 >= len(size):
                size, dim = Size((*size, valid.shape[1])), len(size) - 1
            shape = [length if axis in (0, dim + 1) else 1 for axis, length in enumerate(size)]
            masks.set(path, valid.reshape(shape).expand(size).contiguous())
        return masks


def unpad_sequence(
    padded: builtin.TensorCollection,
    mask: Tensor | builtin.TensorCollection | None = None,
    *,
    pad_dim: int = 0,
) -> builtin.LazyStackedTensorDict:
    """Cut the padding off each row of a batch, and return the rows as a lazy stack."""
    if not padded._batch_size:
        raise ValueError("unpad_sequence needs a batch dimension that holds the samples.")
    if mask is None:
        if not padded._has("masks"):
            raise ValueError("There is no 'masks' entry, so unpad_sequence needs a mask.")
        mask, padded = padded._get("masks"), padded.exclude("masks")
    elif isinstance(mask, Tensor) and (mask.ndim != 2 or len(mask) != len(padded)):
        raise ValueError(f"A mask has the shape [{len(padded)}, length], not {list(mask.shape)}.")
    rows = zip(padded.unbind(0), mask.unbind(0))
    return builtin.LazyStackedTensorDict(*[_unpadded(*row, pad_dim, ())[0] for row in rows])


def _unpadded(node: Any, mask: Any, pad_dim: int, path: Path) -> tuple[Any, slice | None]:
    """A sample without its padding, and what is kept of its batch dimension, if that is padded."""
    batch_dim = _padded_batch_dim(node, pad_dim)
    span = _span(mask, 0, path) if isinstance(mask, Tensor) else None
    held = dict(node._items())  # A lazy stack builds its entries anew at each read.
    entries = dict(held)
    for key, value in entries.items():
        if isinstance(value, BatchExempt) or (
            not isinstance(value, Tensor) and value._is_non_tensor
        ):
            continue
        own = mask if isinstance(mask, Tensor) else mask._get(key)
        if own is None and (isinstance(value, Tensor) or value._tensors()):
            raise KeyError(f"There is no mask for the entry {as_key((*path, key))!r}.")
        if isinstance(value, Tensor):
            dim = pad_dim % value.ndim
            span = _span(own, min(dim, own.ndim - 1), (*path, key))
            if value.shape[dim] != own.shape[min(dim, own.ndim - 1)]:
                raise ValueError(
                    f"The mask and the entry {as_key((*path, key))!r} differ in length."
                )
            entries[key] = value[(slice(None),) * dim + (span,)]
        elif own is not None:
            entries[key], inner = _unpadded(value, own, pad_dim, (*path, key))
            span = inner or span
    lost = exclusive_keys(node)
    if batch_dim is None or span is None:
        if lost:
            raise exclusive_key_error("unpad_sequence", (*path, min(lost)))
        return node._holding(entries), None
    # Indexing the whole node trims its batch size and the entries that have no mask.
    trimmed = node[(slice(None),) * batch_dim + (span,)]
    if lost:
        return trimmed, span
    changed = {key: value for key, value in entries.items() if value is not held[key]}
    return trimmed._holding(dict(trimmed._items()) | changed), span


def _span(mask: Tensor, dim: int, path: Path) -> slice:
    along = mask.movedim(dim, 0)
    marked = (along.flatten(1).any(1) if along.ndim > 1 else along).nonzero().flatten().tolist()
    if marked and marked[-1] - marked[0] + 1 != len(marked):
        where = f" of {as_key(path)!r}" if path else ""
        raise ValueError(f"The mask{where} marks positions that are not one contiguous run.")
    return slice(marked[0], marked[-1] + 1) if marked else slice(0, 0)
