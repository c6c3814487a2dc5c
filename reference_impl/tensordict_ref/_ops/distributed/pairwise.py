"""`send` and `recv`, and their twins that do not wait."""

from __future__ import annotations

import functools
from typing import Any

import torch

from ..._core import builtin
from ..._core.builtin import T
from ..._io.consolidated.block import block_of
from ..._io.directory.views import before_write
from .background import Background
from .checks import are_checked
from .handshake import accept, offer
from .leaves import Leaf, is_packed, leaves_of, packed_copy, start_receiving
from .manifests import block_manifest, leaves_manifest
from .peers import Peer, ProcessGroup, Work, peer_of, tags_for, wait_for


def _is_pipe(peer: Any, group_rank: int | None) -> bool:
    # With a rank beside it, a pipe is refused like any other second peer.
    return group_rank is None and hasattr(peer, "asend")


def _leaves(node: Any) -> list[Leaf]:
    leaves = leaves_of(node)
    for leaf in leaves:
        if leaf.tensor.layout is not torch.strided:
            raise RuntimeError(f"Cannot transfer {leaf.path}, which is sparse. Use to_dense().")
        if leaf.tensor.is_quantized:
            raise RuntimeError(
                f"Cannot transfer {leaf.path}, which is quantized. Use dequantize()."
            )
    return leaves


def _in_block(node: Any, sends: bool) -> Any:
    """The node, or for a sender a copy of it, whose `_block` holds all its tensors."""
    if block_of(node):
        return node._unwrapped()
    if not sends:
        raise AttributeError(
            "consolidated=True receives into a consolidated tensordict, and this one is not. "
            "Call consolidate() first."
        )
    return node.consolidate()._unwrapped()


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
    if consolidated:
        node, init_tag, pseudo_rand = _in_block(node, sends), 0, False
    leaves = [Leaf(None, (), node._block.storage)] if consolidated else _leaves(node)
    tags = tags_for(len(leaves), init_tag, pseudo_rand)
    tensors = [leaf.tensor for leaf in leaves]
    if sends:
        tensors = [tensor if is_packed(tensor) else packed_copy(tensor) for tensor in tensors]
    if are_checked():
        manifest = block_manifest(node) if consolidated else leaves_manifest(leaves, pseudo_rand)
        if sends:
            finish = offer(peer, init_tag, manifest, tensors, early)
        else:
            finish = accept(peer, init_tag, manifest, leaves, early)
        if early:
            return [Background(finish, peer)] * max(len(leaves), 1)
        finish()
    else:
        before_write([] if sends else tensors)
        receive = functools.partial(start_receiving, peer)
        works = list(map(peer.send, tensors, tags) if sends else map(receive, leaves, tags))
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
