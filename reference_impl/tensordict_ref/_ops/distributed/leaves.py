"""The leaves of a transfer, in their order on the wire."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core.keys import Path
from .peers import Peer, Pending


class Leaf(NamedTuple):
    # The node to write through, if changing the tensor does not change the entry.
    holder: Any
    path: Path
    tensor: Tensor
    # The nested tensor, if `tensor` holds the values of one.
    whole: Tensor | None = None

    def is_direct(self) -> bool:
        """Whether bytes that arrive in the tensor's memory give the entry its value."""
        return self.holder is None and is_packed(self.tensor)

    def store(self, values: Tensor) -> None:
        with torch.no_grad():
            if self.holder is None:
                self.tensor.copy_(values)
            else:
                self.holder._write(self.path[-1], ..., values)


def is_packed(tensor: Tensor) -> bool:
    """Whether the tensor's memory holds its values in row-major order."""
    return tensor.is_sparse or (
        tensor.is_contiguous() and not (tensor.is_conj() or tensor.is_neg())
    )


def packed_copy(tensor: Tensor) -> Tensor:
    return torch.empty(tensor.shape, dtype=tensor.dtype, device=tensor.device).copy_(
        tensor.detach()
    )


def start_receiving(peer: Peer, leaf: Leaf, tag: int) -> Any:
    tensor = leaf.tensor
    if leaf.is_direct():
        return peer.recv(tensor, tag)
    buffer = torch.empty(tensor.shape, dtype=tensor.dtype, device=tensor.device)
    return Pending(peer.recv(buffer, tag), functools.partial(leaf.store, buffer))


def member_name(stack: Any, number: int) -> str:
    return f"member {number} along {stack.stack_dim}"


def leaves_of(node: Any, stacked: bool = False, path: Path = ()) -> list[Leaf]:
    """Depth first, by sorted key. A lazy stack goes member by member, unless `stacked`."""
    node = node._unwrapped()
    found: list[Leaf] = []
    if node._has_members() and not stacked:
        for number, member in enumerate(node.tensordicts):
            found += leaves_of(member, stacked, (*path, member_name(node, number)))
        return found
    holder = None if node._stable_leaves else node
    for key in sorted(node._keys()):
        value = node._get(key)
        if isinstance(value, Tensor):
            tensors = (value.values(), value) if value.is_nested else (value, None)
            found.append(Leaf(holder, (*path, key), *tensors))
        elif not value._is_non_tensor:
            found += leaves_of(value, stacked, (*path, key))
    return found
