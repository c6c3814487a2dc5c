"""Reductions across ranks, in place."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
import torch.distributed as dist
from torch import Tensor

from .._shape.methods import ShapeMethods
from .checks import agree, are_checked, manifest_of
from .leaves import Leaf, leaves_of, packed_copy
from .peers import Pending, wait_for

if TYPE_CHECKING:
    from torch.distributed import ProcessGroup


def _buckets(leaves: list[Leaf], limit: int | None) -> list[list[Leaf]]:
    """The leaves in groups of one device and dtype, each of which is one message."""
    if limit is None:
        return [[leaf] for leaf in leaves]
    buckets: list[list[Leaf]] = []
    filling: dict[Any, tuple[list[Leaf], int]] = {}
    for leaf in leaves:
        tensor = leaf.tensor
        if tensor.is_sparse or not tensor.is_contiguous() or tensor.nbytes > limit:
            buckets.append([leaf])
            continue
        sort = tensor.device, tensor.dtype
        bucket, size = filling.get(sort, ([], 0))
        if not bucket or size + tensor.nbytes > limit:
            bucket, size = [], 0
            buckets.append(bucket)
        bucket.append(leaf)
        filling[sort] = bucket, size + tensor.nbytes
    return buckets


def _unpack(bucket: list[Leaf], buffer: Tensor) -> None:
    pieces = buffer.view(-1).split([leaf.tensor.numel() for leaf in bucket])
    for leaf, piece in zip(bucket, pieces):
        leaf.store(piece.view(leaf.tensor.shape))


def _address(tensor: Tensor) -> int:
    return id(tensor) if tensor.is_sparse else tensor.data_ptr()


def _start(
    leaves: list[Leaf],
    reduce: Callable[..., Any],
    op: Any,
    group: Any,
    limit: int | None,
    keeps: bool,
    early: bool,
) -> list[Any]:
    """Start a reduction for each bucket. `keeps` says whether this rank gets the result."""
    if limit is not None and limit <= 0:
        raise ValueError(f"bucket_bytes must be positive, unlike {limit}.")
    if dist.get_rank(group) < 0:
        raise ValueError("This process is not a member of the group.")
    buckets = _buckets(leaves, limit)
    if are_checked():
        messages = [f"a message for {[leaf.path for leaf in bucket]}" for bucket in buckets]
        agree(manifest_of(leaves) + messages, group)
    # A tensor that is held under two keys must not be reduced twice.
    uses = Counter(_address(leaf.tensor) for leaf in leaves)
    buffers = []
    for first, *rest in buckets:
        if rest:
            buffers.append(torch.cat([x.tensor.detach().reshape(-1) for x in (first, *rest)]))
        elif first.is_direct() and (uses[_address(first.tensor)] == 1 or first.tensor.is_sparse):
            buffers.append(first.tensor)
        else:
            buffers.append(packed_copy(first.tensor))
    works = []
    for bucket, buffer in zip(buckets, buffers):
        with torch.no_grad():
            work = reduce(buffer, op=dist.ReduceOp.SUM if op is None else op, group=group)
        if keeps and buffer is not bucket[0].tensor:
            finish = functools.partial(_unpack, bucket, buffer)
            work = _future(work, finish) if early else Pending(work, finish)
        works.append(work)
    return works


def _future(work: Any, finish: Callable[[], None]) -> Any:
    def callback(done: Any) -> None:
        done.wait()  # Raises if the reduction failed.
        finish()

    return work.get_future().then(callback)


class Reducing(ShapeMethods):
    def reduce(
        self,
        dst: int,
        op: Any = None,
        async_op: bool = False,
        return_premature: bool = False,
        group: ProcessGroup | None = None,
        *,
        bucket_bytes: int | None = None,
    ) -> list[Any] | None:
        """Combine each tensor across the ranks, into the tensordict of one of them."""
        reduce = functools.partial(dist.reduce, dst=dst, async_op=True)
        leaves, early = leaves_of(self, stacked=True), async_op and return_premature
        works = _start(leaves, reduce, op, group, bucket_bytes, dist.get_rank() == dst, early)
        if early:
            return works
        wait_for(works)
        return None

    def all_reduce(
        self,
        op: Any = None,
        *,
        group: ProcessGroup | None = None,
        async_op: bool = False,
        bucket_bytes: int | None = None,
    ) -> list[Any] | None:
        """Combine each tensor across the ranks, into the tensordict of every one of them."""
        reduce = functools.partial(dist.all_reduce, async_op=True)
        works = _start(leaves_of(self), reduce, op, group, bucket_bytes, True, async_op)
        if async_op:
            return works
        wait_for(works)
        return None
