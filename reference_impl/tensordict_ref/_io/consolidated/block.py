"""What a consolidated node knows of its storage. It is checked against the tree on each use."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..._core.locks import lock
from ..._core.node import Node
from ..._core.roles import roles_kept
from ..._core.trees import nodes_of
from ..directory.seals import seal
from ..directory.views import MappedView
from .layout import Layout, Viewer, leaf_like, pieces_of
from .metadata import Metadata, describe

# The classes of the views that `consolidate` makes.
PLAIN = (Tensor, MappedView)


@dataclass
class File:
    """The file that a storage was written to or read from."""

    path: Path
    inode: tuple[int, int]
    # Whether writes into the storage reach the file.
    live: bool


class Block:
    def __init__(self, node: Node, storage: Tensor, file: File | None) -> None:
        self.storage = storage
        self.file = file
        self._contents = _contents(node, [])
        self._leaves = [x for x in self._contents if type(x) in PLAIN and x.numel()]
        self._starts = self._addresses()

    def _addresses(self) -> list[int]:
        # `leaf.data = other` moves a leaf out of the storage, and leaves it the same object.
        # After `leaf.t_()` it starts where it did, and its bytes are in another order.
        base = self.storage.data_ptr()
        return [leaf.data_ptr() - base if leaf.is_contiguous() else -1 for leaf in self._leaves]

    def holds(self, node: Node) -> bool:
        contents = _contents(node, [])
        return (
            len(contents) == len(self._contents)
            and all(map(operator.is_, contents, self._contents))
            and self._addresses() == self._starts
        )

    def describe(self, node: Node) -> Metadata:
        return describe(node, start_of)


def start_of(view: Tensor) -> int:
    return int(view.storage_offset()) * view.itemsize


def _contents(node: Node, found: list[Any]) -> list[Any]:
    for (part,) in node._parts():
        if part._is_non_tensor:
            found.append(part._content())
        for key, value in part._items():
            found += (key, value)
            if not isinstance(value, Tensor):
                _contents(value, found)
    return found


def bind(node: Any, storage: Tensor, file: File | None = None) -> Any:
    """Record that the leaves of `node` are views of `storage`."""
    inner = node._unwrapped()
    origin = getattr(storage, "_origin", None)
    seal(inner, origin.path if origin and origin.shared else None)
    inner._block = Block(inner, storage, file)
    return node


def block_of(node: Any) -> Block | None:
    inner = node._unwrapped()
    block = getattr(inner, "_block", None)
    return block if block is not None and block.holds(inner) else None


def finish(node: Any, storage: Tensor, file: File | None = None) -> Any:
    """Lock a tree of views of `storage`, give it that device if it has one, and bind it."""
    if file or node._device not in (None, storage.device):
        for member in nodes_of(node):
            member._device = storage.device
    lock(node)
    return bind(node, storage, file)


def relocated(node: Any, storage: Tensor, device: Any) -> Any:
    """A tree like `node`, which is consolidated, on a copy of its storage."""
    view = Viewer(storage)

    def twin(leaf: Tensor) -> Tensor:
        pieces = [view(x.dtype, x.shape, start_of(x)) for x in pieces_of(leaf).values()]
        return leaf_like(leaf, pieces)

    return bind(node._map(twin, device), storage)


def moved(node: Any, device: torch.device, non_blocking: bool) -> Any:
    """`node` on another device, in one copy. None if it has no storage that could go whole."""
    block = block_of(node)
    if block is None or any(leaf.requires_grad for leaf in node._tensors()):
        return None
    return relocated(node, block.storage.to(device, non_blocking=non_blocking), device)


def take_views(layout: Layout, views: list[Tensor]) -> Any:
    """Make the views the leaves of the tree itself."""
    with roles_kept(layout.node):
        for (part, key, _), leaf in zip(layout.node._slots(), layout.joined(views)):
            part._put(key, leaf)
    return layout.node
