"""How the leaves of a tensordict meet the other operands of a pointwise call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, Literal, TypeAlias

import numpy as np
import torch
from torch import Size, Tensor

from . import builtin
from .keys import Path, as_key
from .leaves import is_branch
from .node import BatchExempt, Node

# How the shapes of paired leaves may differ: any way that broadcasts, only so that the
# tensordict's own leaf keeps its shape, or not at all.
Fit: TypeAlias = Literal["broadcast", "into", "same"]


def is_batched(operand: Any) -> bool:
    """Whether an operand has a value for each element of the batch, rather than one for all."""
    return isinstance(operand, Node) or (isinstance(operand, Tensor) and operand.ndim > 0)


def from_array(operand: Any, td: Node) -> Any:
    """A NumPy array of numbers as a tensor on the device of `td`. Other operands pass."""
    if not isinstance(operand, np.ndarray) or operand.dtype.kind not in "biufc":
        return operand
    # The copy has what torch needs: positive strides and the machine's byte order.
    tensor = torch.from_numpy(operand.astype(operand.dtype.newbyteorder("="), "C"))
    return tensor if td._device is None else tensor.to(td._device)


def _broadcast_shape(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...] | None:
    shape = []
    for a, b in zip_longest(reversed(first), reversed(second), fillvalue=1):
        if a != b and a != 1 and b != 1:
            return None
        shape.append(b if a == 1 else a)
    return tuple(reversed(shape))


def broadcast(td: Any, operands: Sequence[Any], in_place: bool = False) -> tuple[Any, list[Any]]:
    """`td` and the operands, expanded to one batch size. In place, that is the one of `td`."""
    own = size = td._batch_size
    operands = [from_array(x, td) for x in operands]
    shapes = [x.shape if is_batched(x) else None for x in operands]
    for shape in shapes:
        if shape is not None and shape != size:
            joint = _broadcast_shape(size, shape)
            if joint is None or (in_place and joint != own):
                how = "to" if in_place else "with"
                raise RuntimeError(
                    f"An operand of shape {list(shape)} does not broadcast {how} the batch size "
                    f"{list(own)}."
                )
            size = Size(joint)
    model = next(
        (x for x in (td, *operands) if isinstance(x, Node) and x._batch_size == size), None
    )
    expanded = [
        x if s is None or s == size else _expanded(x, size, model) for x, s in zip(operands, shapes)
    ]
    return (td if size == own else _expanded(td, size, model)), expanded


def _expanded(operand: Any, size: Size, model: Any) -> Any:
    """`operand` with the batch size `size`, which the tensordict `model` has if there is one.

    A shorter batch size may describe the very same entries, as that of `TensorDict(td.to_dict())`
    does. An entry with the shape of the model's is not repeated, so the two meet as in torch.
    """
    grown = operand.expand(size)
    if model is None or isinstance(operand, Tensor) or operand.shape != size[: operand.ndim]:
        return grown
    return _with_whole_entries(grown, operand, model, size)


def _with_whole_entries(grown: Any, node: Any, model: Any, size: Size) -> Any:
    whole = {}
    for key in node._keys():
        mine, theirs = node._peek(key), model._peek(key)
        if is_branch(mine) and is_branch(theirs):
            child = grown._get(key)
            if (mended := _with_whole_entries(child, mine, theirs, size)) is not child:
                whole[key] = mended
        elif isinstance(mine, Node) and isinstance(theirs, Node):
            if mine._batch_size == theirs._batch_size:
                whole[key] = mine
        elif _is_batched_leaf(mine) and _is_batched_leaf(theirs):
            shape = node.get_item_shape(key)
            if shape == model.get_item_shape(key):
                whole[key] = node._get(key)
    if not whole:
        return grown
    entries = {key: whole[key] if key in whole else grown._get(key) for key in grown._keys()}
    return grown._like(entries, size, model._names and model._names[: len(size)], grown._device)


def _is_batched_leaf(value: Any) -> bool:
    return isinstance(value, Tensor) and not isinstance(value, BatchExempt)


def _padded(tensor: Tensor, position: int, ndim: int) -> Tensor:
    """`tensor` with dimensions of size 1 at `position`, so that it has at least `ndim`."""
    missing = ndim - tensor.ndim
    if missing <= 0:
        return tensor
    if missing == 1:
        return tensor.unsqueeze(position)
    return tensor[(slice(None),) * position + (None,) * missing]


def spread(tensor: Tensor, batch_size: Size) -> Tensor:
    """A tensor over the first batch dimensions, expanded to the others."""
    ndim = len(batch_size)
    if tensor.shape[:ndim] == batch_size:
        return tensor
    return _padded(tensor, tensor.ndim, ndim).expand(*batch_size, *tensor.shape[ndim:])


def holds_tensors(value: Any) -> bool:
    return isinstance(value, Tensor) or (value is not None and len(value._tensors()) > 0)


def key_mismatch(path: Path, holder: str) -> KeyError:
    return KeyError(f"The keys of the operands differ: only {holder} has {as_key(path)!r}.")


def _gather_alike(node: Any, other: Any, mine: list[Tensor], theirs: list[Tensor]) -> bool:
    if type(node) is not builtin.TensorDict or type(other) is not builtin.TensorDict:
        return False
    entries = other._data
    if len(entries) != len(node._data) or node._batch_size != other._batch_size:
        return False
    for key, x in node._data.items():
        y: Any = entries.get(key)
        if type(x) is Tensor or not isinstance(x, Node):
            if x is not y and not (isinstance(y, Tensor) and x.shape == y.shape):
                return False
            mine.append(x)
            theirs.append(y)
        elif not _gather_alike(x, y, mine, theirs):
            return False
    return True


def columns_if_alike(td: Node, operands: Sequence[Any]) -> list[Any] | None:
    """A short cut to `Pairs.columns`, for numbers and dense trees of the same keys and shapes."""
    root = td._unwrapped()
    mine: list[Tensor] | None = None
    columns = []
    for operand in operands:
        if isinstance(operand, Node):
            other, operand, mine = operand._unwrapped(), [], []
            if not _gather_alike(root, other, mine, operand):
                return None
        elif operand is not None and not isinstance(operand, (int, float)):
            return None
        columns.append(operand)
    if mine is None and not _gather_alike(root, root, mine := [], []):
        return None
    return [mine, *columns]


class Pairs:
    """The tensors of a tensordict, each with what it meets in the other operands.

    Every key and shape is checked here, before anything is computed. `columns` has an item for each
    operand, the tensordict first: a list in the order of `td._tensors()`, or the operand itself if
    it is a number or None. A tensor with dimensions must already start with the batch size.
    """

    def __init__(
        self, td: Node, operands: Sequence[Any], fit: Fit = "broadcast", same_keys: bool = False
    ) -> None:
        self.fit = fit
        self.same_keys = same_keys
        self.places: list[tuple[Node, Path]] = []
        self.has_objects = False
        batched = [is_batched(x) for x in operands]
        self._rows: list[list[Tensor]] = []
        self._visit(td, [x for x, kept in zip(operands, batched) if kept], ())
        rows, position = self._rows, 0
        self.columns: list[Any] = [[row[0] for row in rows]]
        for operand, kept in zip(operands, batched):
            position += kept
            if kept:
                self.columns.append([row[position] for row in rows])
            else:
                self.columns.append([operand] * len(rows) if torch.is_tensor(operand) else operand)

    def _visit(self, node: Node, others: list[Any], path: Path) -> None:
        others = [_sharing_batch(node, other, path) for other in others]
        for part, *pieces in node._parts(*others):
            if self.same_keys:
                self._refuse_further_keys(part, pieces, path)
            for key, value in part._items():
                if isinstance(value, Tensor):
                    self._add(part, (*path, key), value, pieces)
                elif value._is_non_tensor:
                    self.has_objects = True
                else:
                    below = [x if isinstance(x, Tensor) else x._get(key) for x in pieces]
                    if all(x is p or is_branch(x) for x, p in zip(below, pieces)):
                        self._visit(value, below, (*path, key))
                    elif holds_tensors(value):
                        raise key_mismatch((*path, key), "the first")

    def _refuse_further_keys(self, part: Node, pieces: list[Any], path: Path) -> None:
        for piece in pieces:
            if isinstance(piece, Node):
                for key in piece._keys():
                    if not part._has(key):
                        if holds_tensors(piece._get(key)):
                            raise key_mismatch((*path, key), "the second")
                        self.has_objects = True

    def _add(self, part: Node, path: Path, leaf: Tensor, pieces: list[Any]) -> None:
        row, fits = [leaf], True
        for piece in pieces:
            if isinstance(piece, Tensor):
                other = _padded(piece, piece.ndim, leaf.ndim)
                fits = fits and piece.ndim == len(part._batch_size) <= leaf.ndim
            else:
                other = piece._get(path[-1])
                if not isinstance(other, Tensor):
                    other = self._in_place_of(other, leaf, path)
                fits = fits and other.shape == leaf.shape
            row.append(other)
        self._rows.append(row if fits else self._aligned(row, [part, *pieces], path))
        self.places.append((part, path))

    def _in_place_of(self, other: Any, leaf: Tensor, path: Path) -> Tensor:
        """What `leaf` meets where an operand has no tensor."""
        raise key_mismatch(path, "the first")

    def _aligned(self, row: list[Tensor], holders: list[Any], path: Path) -> list[Tensor]:
        """Features broadcast within each element of the batch, so elements never mix."""
        ndim = max(x.ndim for x in row)
        nodes = [holder if isinstance(holder, Node) else holders[0] for holder in holders]
        aligned = [_padded(x, len(node._batch_size), ndim) for x, node in zip(row, nodes)]
        joint: Sequence[int] | None = ()
        for x in aligned:
            joint = None if joint is None else _broadcast_shape(joint, x.shape)
        if joint is None or self.fit == "same" or (self.fit == "into" and joint != row[0].shape):
            shapes = " and ".join(str(list(x.shape)) for x in row)
            raise RuntimeError(f"The shapes {shapes} do not fit at the key {as_key(path)!r}.")
        return aligned


def _sharing_batch(node: Node, other: Any, path: Path) -> Any:
    size = node._batch_size
    if isinstance(other, Tensor):
        return spread(other, size)
    theirs = other._batch_size
    if theirs != size and theirs[: len(size)] != size[: len(theirs)]:
        where = f" at the key {as_key(path)!r}" if path else ""
        raise RuntimeError(f"The batch sizes {list(size)} and {list(theirs)} differ{where}.")
    return other


def shared_with(td: Any, other: Any) -> Any:
    """`td` without the tensors that `other` lacks."""

    def on_part(part: Node, piece: Node) -> Node:
        entries = {}
        for key, value in part._items():
            theirs = piece._get(key)
            if is_branch(value) and is_branch(theirs):
                entries[key] = shared_with(value, theirs)
            elif theirs is not None or not holds_tensors(value):
                entries[key] = value
        return part._holding(entries)

    return td._by_part(on_part, other)


def completed(td: Any, other: Any, stand_in: Callable[[Tensor], Tensor]) -> Any:
    """`td` with `stand_in(leaf)` for each leaf that only `other` has."""

    def on_part(part: Node, piece: Node) -> Node:
        entries = dict(part._items())
        for key, theirs in piece._items():
            if key not in entries:
                if isinstance(theirs, Tensor):
                    entries[key] = stand_in(theirs)
                else:
                    entries[key] = theirs._map(stand_in, part._device)
            elif is_branch(entries[key]) and is_branch(theirs):
                entries[key] = completed(entries[key], theirs, stand_in)
        return part._holding(entries)

    return td._by_part(on_part, other)
