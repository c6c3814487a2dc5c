"""`send` and `recv`, and their twins that do not wait."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ..._core import builtin
from ..._core.builtin import T
from ..._io.consolidated.block import block_of
from ..._io.consolidated.metadata import Metadata, children, places
from .background import Background
from .checks import Manifest, are_checked, manifest_of
from .handshake import accept, offer
from .leaves import Leaf, is_packed, leaves_of, packed_copy
from .peers import Peer, Pending, ProcessGroup, Work, peer_of, tags_for, wait_for


def _is_pipe(peer: Any, group_rank: int | None) -> bool:
    # With a rank beside it, a pipe is refused like any other second peer.
    return group_rank is None and hasattr(peer, "asend")


def _start_receiving(peer: Peer, leaves: list[Leaf], tags: Sequence[int]) -> list[Any]:
    works = []
    for leaf, tag in zip(leaves, tags):
        tensor = leaf.tensor
        if leaf.is_direct():
            works.append(peer.recv(tensor, tag))
        else:
            buffer = torch.empty(tensor.shape, dtype=tensor.dtype, device=tensor.device)
            works.append(Pending(peer.recv(buffer, tag), functools.partial(leaf.store, buffer)))
    return works


def _leaves(node: Any, sends: bool, consolidated: bool) -> list[Leaf]:
    if not consolidated:
        leaves = leaves_of(node)
        for leaf in leaves:
            if leaf.tensor.layout is not torch.strided:
                raise RuntimeError(f"Cannot transfer {leaf.path}, which is sparse. Use to_dense().")
        return leaves
    block = block_of(node) or (node.consolidate()._unwrapped()._block if sends else None)
    if block is None:
        raise AttributeError(
            "consolidated=True receives into a consolidated tensordict, and this one is not. "
            "Call consolidate() first."
        )
    return [Leaf(None, ("the storage",), block.storage)]


def _layout(metadata: Metadata) -> Manifest:
    """Where each tensor lies in a block, and along which dimension each lazy stack is stacked."""
    return ["{} as {} {} at byte {}".format(*place) for place in places(metadata)] + [
        f"a lazy stack along {dim}" for dim in _stack_dims(metadata)
    ]


def _stack_dims(metadata: Metadata) -> list[int]:
    own = metadata["cls_metadata"].get("stack_dim")
    below = [dim for _, child in children(metadata) for dim in _stack_dims(child)]
    return below if own is None else [own, *below]


def _transfer(
    node: Any,
    peer: Peer,
    sends: bool,
    init_tag: int,
    pseudo_rand: bool,
    consolidated: bool,
    early: bool = False,
) -> Any:
    """Send or receive. Gives the handles if `early`, and otherwise waits and gives the last tag."""
    leaves = _leaves(node, sends, consolidated)
    if consolidated:
        init_tag, pseudo_rand = 0, False
    tags = tags_for(len(leaves), init_tag, pseudo_rand)
    tensors = [leaf.tensor for leaf in leaves]
    if sends:
        tensors = [tensor if is_packed(tensor) else packed_copy(tensor) for tensor in tensors]
    receive = functools.partial(_start_receiving, peer, leaves)
    if are_checked():
        manifest = [f"consolidated={bool(consolidated)} and pseudo_rand={bool(pseudo_rand)}"]
        if consolidated:
            manifest += _layout(node.consolidate()._consolidated["metadata"])
        terms = peer, init_tag, manifest + manifest_of(leaves), tensors, early
        finish = offer(*terms) if sends else accept(*terms, receive)
        if early:
            return [Background(finish, peer)] * max(len(leaves), 1)
        finish()
    else:
        works = list(map(peer.send, tensors, tags)) if sends else receive(tags)
        if early:
            return works
        wait_for(works)
    return None if consolidated else tags[-1] if tags else init_tag - 1


def send(
    self: T,
    dst: int | builtin.TensorDictPipe | None = None,
    *,
    group: ProcessGroup | None = None,
    group_dst: int | None = None,
    init_tag: int = 0,
    pseudo_rand: bool = False,
    consolidated: bool = False,
) -> None:
    """Send the tensors to another rank, and wait until they have gone."""
    target: Any = dst
    if _is_pipe(target, group_dst):
        target.send(self)
    else:
        peer = peer_of("dst", target, group, group_dst)
        _transfer(self, peer, True, init_tag, pseudo_rand, consolidated)


def recv(
    self: T,
    src: int | builtin.TensorDictPipe | None = None,
    *,
    group: ProcessGroup | None = None,
    group_src: int | None = None,
    init_tag: int = 0,
    pseudo_rand: bool = False,
    consolidated: bool = False,
) -> int | builtin.TensorCollection:
    """Overwrite the tensors with those that another rank sends."""
    source: Any = src
    if _is_pipe(source, group_src):
        return source.recv(self)
    peer = peer_of("src", source, group, group_src)
    return _transfer(self, peer, False, init_tag, pseudo_rand, consolidated)


def isend(
    self: T,
    dst: int | None = None,
    *,
    group: ProcessGroup | None = None,
    group_dst: int | None = None,
    init_tag: int = 0,
    pseudo_rand: bool = False,
    return_early: bool = False,
    consolidated: bool = False,
) -> int | list[Work] | None:
    """Send all the tensors at once, and wait for them or return their handles."""
    peer = peer_of("dst", dst, group, group_dst)
    return _transfer(self, peer, True, init_tag, pseudo_rand, consolidated, return_early)


def irecv(
    self: T,
    src: int | None = None,
    *,
    group: ProcessGroup | None = None,
    group_src: int | None = None,
    return_premature: bool = False,
    init_tag: int = 0,
    pseudo_rand: bool = False,
    consolidated: bool = False,
) -> list[Work] | None:
    """Receive all the tensors at once, and wait for them or return their handles."""
    peer = peer_of("src", src, group, group_src)
    works = _transfer(self, peer, False, init_tag, pseudo_rand, consolidated, return_premature)
    return works if return_premature else None


async def asend(self: T, dst: builtin.TensorDictPipe) -> None:
    """Send the tensordict through a pipe, in a coroutine."""
    await dst.asend(self)


async def arecv(
    self: T, src: builtin.TensorDictPipe, *, device: torch.device | str | None = None
) -> builtin.TensorCollection:
    """Receive a tensordict from a pipe, in a coroutine, into this one if its layout fits."""
    return await src.arecv(self, device=device)
