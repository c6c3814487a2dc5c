"""Nested tensors, on whose first dimension torch has few operations.

A jagged one has rows that differ along one dimension, the ragged one. Its `values()` are the rows
joined along that dimension, and its `offsets()` say where each starts.
"""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

# torch combines two jagged tensors only if they have the very same offsets, so equal ones are one.
_offsets: weakref.WeakValueDictionary[Any, Tensor] = weakref.WeakValueDictionary()

# The errors by which torch says that it lacks an operation on a nested tensor.
REFUSALS = (RuntimeError, ValueError, AssertionError)


class Rows(NamedTuple):
    """A jagged tensor, taken apart."""

    # The rows one after another, with the ragged dimension first.
    values: Tensor
    lengths: list[int]
    # The ragged dimension of the whole tensor.
    dim: int

    def whole(self) -> Tensor:
        """The jagged tensor, as a view of `values`."""
        values, lengths, dim = self
        key = tuple(lengths), values.device, torch.is_inference_mode_enabled()
        if (offsets := _offsets.get(key)) is None:
            offsets = _offsets[key] = torch.tensor(_starts(lengths), device=values.device)
        return torch.nested.nested_tensor_from_jagged(
            values.movedim(0, dim - 1) if dim > 1 else values,
            offsets,
            jagged_dim=dim,
            # Without these, torch pads each row to the length of all rows together.
            min_seqlen=min(lengths, default=0),
            max_seqlen=max(lengths, default=0),
        )


def is_jagged(value: Any) -> bool:
    # Asking a jagged tensor for its `layout` goes through Python, which is slow.
    return type(value) is not Tensor and isinstance(value, Tensor) and hasattr(value, "_ragged_idx")


def ragged_dim(leaf: Any) -> int:
    """The dimension along which the rows of a jagged tensor differ."""
    return leaf._ragged_idx


def _starts(lengths: list[int]) -> list[int]:
    return [0, *itertools.accumulate(lengths)]


def rows_of(leaf: Any) -> Rows:
    """The parts of a jagged tensor. The values are a view, unless there are gaps between rows."""
    dim, offsets = ragged_dim(leaf), leaf.offsets().tolist()
    values = leaf.values().movedim(dim - 1, 0)
    lengths = [stop - start for start, stop in itertools.pairwise(offsets)]
    if leaf.lengths() is None:
        return Rows(values[offsets[0] : offsets[-1]], lengths, dim)
    lengths = leaf.lengths().tolist()
    pieces = [values[start : start + length] for start, length in zip(offsets, lengths)]
    return Rows(torch.cat(pieces or [values[:0]]), lengths, dim)


def sliced(leaf: Tensor, spans: Sequence[slice]) -> list[Tensor]:
    """`leaf[span]` for each run of rows, as views. The tensor is taken apart only once."""
    values, lengths, dim = rows_of(leaf)
    starts, pieces = _starts(lengths), []
    for span in spans:
        first, stop, _ = span.indices(len(lengths))
        own = values[starts[first] : starts[max(first, stop)]]
        pieces.append(Rows(own, lengths[span], dim).whole())
    return pieces


def _all_rows(leaves: Sequence[Tensor]) -> list[Rows]:
    """The parts of tensors that are to be joined. A plain one has rows of one length."""
    dims = {ragged_dim(leaf) for leaf in leaves if is_jagged(leaf)}
    if len(dims) > 1 or len({leaf.ndim for leaf in leaves}) > 1:
        shapes = " and ".join(dict.fromkeys(str(list(leaf.shape)) for leaf in leaves))
        raise RuntimeError(f"The shapes {shapes} are not ragged in the same dimension.")
    (dim,) = dims
    return [
        rows_of(x)
        if is_jagged(x)
        else Rows(x.movedim(dim, 1).flatten(0, 1), [x.shape[dim]] * len(x), dim)
        for x in leaves
    ]


def cat(leaves: Sequence[Tensor], dim: int) -> Tensor:
    """`torch.cat` along a dimension before the ragged one."""
    parts = _all_rows(leaves)
    _, lengths, ragged = parts[0]
    if not dim:
        lengths = [length for part in parts for length in part.lengths]
    elif dim >= ragged or any(part.lengths != lengths for part in parts):
        raise RuntimeError(f"Jagged tensors join along dimension {dim} only if their rows match.")
    return Rows(torch.cat([part.values for part in parts], dim), lengths, ragged).whole()


def stack(leaves: Sequence[Tensor], dim: int) -> Tensor | None:
    """`torch.stack`, or None if a row of the result would itself be ragged."""
    parts = _all_rows(leaves)
    _, lengths, ragged = parts[0]
    if not 0 < dim <= ragged or any(part.lengths != lengths for part in parts):
        return None
    return Rows(torch.stack([part.values for part in parts], dim), lengths, ragged + 1).whole()


def row_writes(leaf: Tensor, index: tuple[Any, ...], value: Any) -> list[tuple[Any, Any]]:
    """`leaf[index] = value` as a write to each row, since torch selects no more than one."""
    if not index or not isinstance(index[0], (slice, Tensor)):
        return [(index, value)]
    positions = torch.arange(leaf.size(0), device=leaf.device)[index[0]]
    if positions.ndim != 1 or any(isinstance(part, Tensor) for part in index[1:]):
        return [(index, value)]
    rest = index[1:]
    ndim = leaf.ndim + rest.count(None) - sum(type(part) is int for part in rest)
    has_rows = isinstance(value, Tensor) and value.ndim == ndim
    if has_rows and not value.is_nested:
        value = value.expand(len(positions), *value.shape[1:])
    rows = value.unbind(0) if has_rows and len(positions) else [value] * len(positions)
    return [((at, *rest), row) for at, row in zip(positions.tolist(), rows, strict=True)]


def by_rows(
    key: str, leaf: Tensor, function: Callable[[Tensor], Tensor], error: Exception
) -> Tensor:
    """The second try after `function(leaf)` has failed: move whole rows, or name the key."""
    if leaf.is_nested:
        rows = _moved(key, leaf, function) if is_jagged(leaf) else _moved_strided(leaf, function)
        if rows is not None:
            return rows
    raise type(error)(f"{error} (for the entry {key!r})") from error


def _tried(function: Callable[[Tensor], Tensor], positions: Tensor) -> Tensor | None:
    try:
        return function(positions)
    except (RuntimeError, IndexError):
        return None


def _moved_strided(leaf: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor | None:
    rows = leaf.unbind(0)
    positions = _tried(function, torch.arange(len(rows), device="cpu"))
    if positions is None or positions.ndim > 1:
        return None
    if not positions.ndim:
        return rows[int(positions)]
    return torch.nested.as_nested_tensor([rows[at] for at in positions.tolist()])


def _moved(key: str, leaf: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor | None:
    """Try `function` on the numbers of the cells, which span the dimensions before the ragged."""
    values, lengths, dim = rows_of(leaf)
    size, device = leaf.shape[:dim], values.device
    numbers = torch.arange(size.numel(), device=device).view(size)
    cells = _tried(function, numbers)
    if cells is None:
        return None
    width, starts = size[1:].numel(), _starts(lengths)
    rows, columns = cells // max(width, 1), cells % max(width, 1)
    flat = values.reshape(len(values), width, *values.shape[dim:]) if dim > 2 else values
    flat = values.unsqueeze(1) if dim == 1 else flat
    if not cells.ndim:
        return flat[starts[rows] : starts[rows + 1], columns]
    each = torch.tensor(lengths, dtype=torch.long, device=device)[rows].unsqueeze(-1).flatten(1)
    kept = each[:, 0] if each.shape[1] else each.new_zeros(len(each))
    if (each != kept[:, None]).any():
        raise RuntimeError(
            f"The rows of the jagged entry {key!r} differ in length, so they must stay along the "
            "first batch dimension. Call to_lazystack() or to_padded_tensor() first."
        )
    lengths = kept.tolist()
    if cells.numel() and torch._C._is_alias_of(cells, numbers):  # type: ignore[attr-defined]
        first, last = int(rows.min()), int(rows.max())
        run = torch.arange(first, last + 1, device=device)
        # A view cannot skip rows: torch's writes in place would also change the gaps.
        if len(run) == len(rows) and (rows.movedim(0, -1) == run).all():
            span = values[starts[first] : starts[last + 1]].movedim(0, dim - 1)
            view = function(span.expand(size[0], *span.shape))[0]
            return Rows(view.movedim(cells.ndim - 1, 0), lengths, cells.ndim).whole()
    row = torch.repeat_interleave(kept)
    step = torch.arange(len(row), device=device) - (kept.cumsum(0) - kept)[row]
    source = torch.tensor(starts, device=device)[rows][row].movedim(0, -1) + step
    return Rows(flat[source.movedim(-1, 0), columns[row]], lengths, cells.ndim).whole()
