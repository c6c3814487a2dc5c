"""Where each leaf goes in the storage, and how it gets there."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.jagged import ragged_dim
from ..._core.keys import Key, Path, as_key
from ..._core.node import BatchExempt, Node
from ..._core.trees import with_leaves

WORD = 8


def pieces_of(leaf: Tensor) -> dict[str, Tensor]:
    """The strided tensors that make up a leaf, each under the prefix of its key in the metadata."""
    if not leaf.is_nested:
        return {"": leaf.as_subclass(Tensor) if isinstance(leaf, BatchExempt) else leaf}
    jagged: Any = leaf
    pieces = {
        "<NJT_VALUES>": jagged.values(),
        "<NJT_LENGTHS>": jagged.lengths(),
        "<NJT_OFFSETS>": jagged.offsets(),
    }
    return {prefix: piece for prefix, piece in pieces.items() if piece is not None}


def jagged_from(pieces: Sequence[Tensor], dim: int) -> Tensor:
    values, *lengths, offsets = pieces
    return torch.nested.nested_tensor_from_jagged(
        values, offsets, lengths[0] if lengths else None, jagged_dim=dim
    )


def leaf_like(model: Tensor, pieces: Sequence[Tensor]) -> Tensor:
    """The leaf of that sort which these pieces make up."""
    if isinstance(model, builtin.UnbatchedTensor):
        return builtin.UnbatchedTensor(pieces[0], model.batch_size)
    return jagged_from(pieces, ragged_dim(model)) if model.is_nested else pieces[0]


def padded(size: int) -> int:
    return size + -size % WORD


def start_after(end: int, dtype: torch.dtype) -> int:
    """The first offset from `end` on at which torch can view bytes as `dtype`."""
    return end + -end % dtype.itemsize


def _fault(leaf: Tensor) -> str | None:
    if leaf.is_quantized:
        return "quantized"
    if leaf.is_nested and leaf.layout is not torch.jagged:
        return "a nested tensor, but not one with the jagged layout"
    return None if leaf.is_nested or leaf.layout is torch.strided else "sparse"


def full_key(root: Any, part: Any, key: str) -> Key:
    """The key by which `root` reaches the entry `key` of a node below it. For messages."""
    pending: list[tuple[Path, Any]] = [((), root)]
    for path, node in pending:
        for (member,) in node._parts():
            if member._unwrapped() is part._unwrapped():
                return as_key((*path, key))
            below = ((name, member._child(name)) for name in member._keys())
            pending += [((*path, name), child) for name, child in below if child is not None]
    return key


class Layout:
    """The place of each tensor of a tree. `inplace` gives a member that is held twice one place."""

    def __init__(self, node: Node, inplace: bool = False) -> None:
        self.node = node
        self.leaves: list[Tensor] = []
        self.pieces: list[Tensor] = []
        owners: list[tuple[int, str, str]] = []
        for part, key, leaf in node._slots():
            if fault := _fault(leaf):
                name = full_key(node, part, key)
                raise NotImplementedError(f"Cannot consolidate {name!r}, which is {fault}.")
            self.leaves.append(leaf)
            self.pieces += (leaf,) if type(leaf) is Tensor else pieces_of(leaf).values()
            if inplace:
                owners += [(id(part._unwrapped()), key, name) for name in pieces_of(leaf)]
        self.starts: list[int] = []
        placed: dict[tuple[int, str, str], int] = {}
        # The words that hold padding, which must not show what the memory held before.
        self._slack: list[int] = []
        end = 0
        for number, piece in enumerate(self.pieces):
            start, size = start_after(end, piece.dtype), piece.nbytes
            if inplace and (first := placed.setdefault(owners[number], number)) != number:
                self.starts.append(self.starts[first])
                continue
            if start > end:
                self._slack.append(end // WORD)
            if size % WORD:
                self._slack.append((start + size) // WORD)
            self.starts.append(start)
            end = padded(start + size)
        self.size = end

    def allocate(self, device: torch.device, shared: bool = False, pinned: bool = False) -> Tensor:
        storage = torch.empty(self.size, dtype=torch.uint8, device=device, pin_memory=pinned)
        if shared:
            storage.share_memory_()
        if self._slack:
            storage.view(torch.int64).index_fill_(0, torch.tensor(self._slack, device=device), 0)
        return storage

    def views(self, storage: Tensor) -> list[Tensor]:
        """A view of `storage` for each piece."""
        view = Viewer(storage)
        return [view(x.dtype, x.shape, start) for x, start in zip(self.pieces, self.starts)]

    def joined(self, views: list[Tensor]) -> list[Tensor]:
        """A leaf for each of `leaves`, from the views of their pieces."""
        if all(map(operator.is_, self.leaves, self.pieces)):
            return views
        rest = iter(views)
        return [leaf_like(leaf, [next(rest) for _ in pieces_of(leaf)]) for leaf in self.leaves]

    def tree(self, views: list[Tensor]) -> Any:
        return with_leaves(self.node, self.joined(views))

    def chunks(self) -> Iterator[Any]:
        """The bytes of the storage, in order, without the storage."""
        end = 0
        for piece, start in zip(self.pieces, self.starts):
            if start < end:  # It has been written, at its first place.
                continue
            yield bytes(start - end)
            if piece.numel():
                yield as_bytes(piece.cpu()).numpy()
            end = start + piece.nbytes
        yield bytes(self.size - end)


class Viewer:
    """Makes views of a storage that starts at offset 0."""

    def __init__(self, storage: Tensor) -> None:
        self._storage = storage
        self._typed: dict[torch.dtype, Tensor] = {}

    def __call__(self, dtype: torch.dtype, shape: Size, start: int) -> Tensor:
        typed = self._typed.get(dtype)
        if typed is None:
            size = len(self._storage)
            typed = self._typed[dtype] = self._storage[: size - size % dtype.itemsize].view(dtype)
        return typed.as_strided(shape, _strides(shape), start // dtype.itemsize)


@functools.lru_cache(256)
def _strides(shape: Size) -> tuple[int, ...]:
    strides = [1] * len(shape)
    for dim in reversed(range(len(shape) - 1)):
        strides[dim] = strides[dim + 1] * max(shape[dim + 1], 1)
    return tuple(strides)


def as_bytes(leaf: Tensor) -> Tensor:
    """The elements in row-major order, as bytes. A view, where that is possible."""
    flat = leaf.detach().resolve_conj().resolve_neg().contiguous().as_subclass(Tensor)
    return flat.as_strided((flat.numel(),), (1,)).view(torch.uint8)


def fill(pairs: Iterable[tuple[Tensor, Tensor]], non_blocking: bool = False) -> None:
    """Copy the second tensor of each pair into the first."""
    with torch.no_grad():
        for view, piece in pairs:
            view.copy_(piece, non_blocking)
