"""`send` and `recv`, and their twins that do not wait."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import torch

from .._consolidated.block import block_of
from .._consolidated.metadata import places
from .._shape.methods import ShapeMethods
from .checks import are_checked, manifest_of, start_checked
from .leaves import Leaf, is_packed, leaves_of, packed_copy
from .peers import Peer, Pending, peer_of, tags_for, wait_for

if TYPE_CHECKING:
    from torch.distributed import ProcessGroup, Work

    from .._ucxx import TensorDictPipe


def _is_pipe(peer: Any, group_rank: int | None) -> bool:
    # With a rank beside it, a pipe is refused like any other second peer.
    return group_rank is None and hasattr(peer, "asend")


def _start_sending(peer: Peer, leaves: list[Leaf], tags: Sequence[int]) -> list[Any]:
    return [
        peer.send(tensor if is_packed(tensor) else packed_copy(tensor), tag)
        for (_, _, tensor), tag in zip(leaves, tags)
    ]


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


def _start(
    node: Any, peer: Peer, sends: bool, init_tag: int, pseudo_rand: bool, consolidated: bool
) -> tuple[list[Any], int | None]:
    """Post every message at once. Gives their handles, and the last tag."""
    if consolidated:
        block = block_of(node) or (node.consolidate()._unwrapped()._block if sends else None)
        if block is None:
            raise AttributeError(
                "consolidated=True receives into a consolidated tensordict, and this one is not. "
                "Call consolidate() first."
            )
        leaves = [Leaf(None, ("the storage",), block.storage)]
        init_tag, pseudo_rand = 0, False
    else:
        leaves = leaves_of(node)
        for _, path, tensor in leaves:
            if tensor.layout is not torch.strided:
                raise RuntimeError(f"Cannot transfer {path}, which is sparse. Use to_dense().")
    tags = tags_for(len(leaves), init_tag, pseudo_rand)
    start = functools.partial(_start_sending if sends else _start_receiving, peer, leaves, tags)
    last = None if consolidated else tags[-1] if tags else init_tag - 1
    if not are_checked():
        return start(), last
    manifest = [f"consolidated={bool(consolidated)} and pseudo_rand={bool(pseudo_rand)}"]
    if consolidated:
        layout = places(node.consolidate()._consolidated["metadata"])
        manifest += ["{} as {} {} at byte {}".format(*place) for place in layout]
    manifest += manifest_of(leaves)
    device = leaves[0].tensor.device if leaves else torch.device("cpu")
    work = start_checked(peer, sends, init_tag, manifest, device, start)
    return [work] * max(len(leaves), 1), last


class Pairwise(ShapeMethods):
    def send(
        self,
        dst: int | TensorDictPipe | None = None,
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
            wait_for(_start(self, peer, True, init_tag, pseudo_rand, consolidated)[0])

    def recv(
        self,
        src: int | TensorDictPipe | None = None,
        *,
        group: ProcessGroup | None = None,
        group_src: int | None = None,
        init_tag: int = 0,
        pseudo_rand: bool = False,
        consolidated: bool = False,
    ) -> Any:
        """Overwrite the tensors with those that another rank sends."""
        source: Any = src
        if _is_pipe(source, group_src):
            return source.recv(self)
        peer = peer_of("src", source, group, group_src)
        works, last = _start(self, peer, False, init_tag, pseudo_rand, consolidated)
        wait_for(works)
        return last

    def isend(
        self,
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
        works, last = _start(self, peer, True, init_tag, pseudo_rand, consolidated)
        if return_early:
            return works
        wait_for(works)
        return last

    def irecv(
        self,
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
        works, _ = _start(self, peer, False, init_tag, pseudo_rand, consolidated)
        if return_premature:
            return works
        wait_for(works)
        return None

    async def asend(self, dst: TensorDictPipe) -> None:
        """Send the tensordict through a pipe, in a coroutine."""
        await dst.asend(self)

    async def arecv(self, src: TensorDictPipe, *, device: torch.device | str | None = None) -> Any:
        """Receive a tensordict from a pipe, in a coroutine, into this one if its layout fits."""
        return await src.arecv(self, device=device)
