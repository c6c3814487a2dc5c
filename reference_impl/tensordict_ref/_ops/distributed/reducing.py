"""Reductions across ranks, in place."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from ..._core.builtin import T
from ..._io.directory.views import before_write
from .agreement import Reduction, agree
from .background import Background
from .checks import are_checked
from .leaves import Leaf, leaves_of, packed_copy
from .manifests import manifest_of
from .peers import Pending, ProcessGroup, time_limit, wait_for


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


def _buffers(buckets: list[list[Leaf]]) -> list[Tensor]:
    # A tensor that is held under two keys must not be reduced twice.
    uses = Counter(_address(leaf.tensor) for bucket in buckets for leaf in bucket)
    buffers = []
    for first, *rest in buckets:
        if rest:
            buffers.append(torch.cat([x.tensor.detach().reshape(-1) for x in (first, *rest)]))
        elif first.is_direct() and (uses[_address(first.tensor)] == 1 or first.tensor.is_sparse):
            buffers.append(first.tensor)
        else:
            buffers.append(packed_copy(first.tensor))
    return buffers


def _reduce(
    leaves: list[Leaf], op: Any, dst: int | None, group: Any, limit: int | None, early: bool
) -> list[Any] | None:
    """Reduce each bucket into `dst`, or into every rank. Gives the handles if `early`."""
    if limit is not None and limit <= 0:
        raise ValueError(f"bucket_bytes must be positive, unlike {limit}.")
    if dist.get_rank(group) < 0:
        raise ValueError("This process is not a member of the group.")
    group = dist.group.WORLD if group is None else group
    root = None if dst is None else dist.get_group_rank(group, dst)
    reduction = Reduction(dist.ReduceOp.SUM if op is None else op, root)
    buckets = _buckets(leaves, limit)
    buffers = _buffers(buckets)
    before_write(buffers)
    keeps = root in (None, group.rank())
    unpacks = [keeps and buffer is not bucket[0].tensor for bucket, buffer in zip(buckets, buffers)]
    # Only gloo can be given a second group, which a thread needs.
    threaded = early and time_limit(group) is not None and all(x.is_cpu for x in buffers)
    threaded = threaded and are_checked()

    def start(route: Any) -> list[Any]:
        works = [reduction.start(buffer, route) for buffer in buffers]
        then = _future if early and not threaded else Pending
        return [
            then(work, functools.partial(_unpack, bucket, buffer)) if needed else work
            for work, bucket, buffer, needed in zip(works, buckets, buffers, unpacks)
        ]

    if are_checked():
        messages = [
            f"a message for {[leaf.path for leaf in bucket]}" for bucket in buckets if limit
        ]
        first = buffers[0] if buffers else torch.zeros(0, device=_any_device(group))
        finish = agree(group, reduction, manifest_of(leaves) + messages, first, threaded, start)
        if threaded:
            work = Background(lambda: wait_for(finish()))
            return [work.get_future() if needed else work for needed in unpacks or [False]]
        works = finish()
    else:
        works = start(group)
    if early:
        return works
    wait_for(works)
    return None


def _any_device(group: Any) -> str:
    return "cpu" if time_limit(group) else group._device_types[0].type


def _future(work: Any, finish: Callable[[], None]) -> Any:
    def callback(done: Any) -> None:
        done.wait()  # Raises if the reduction failed.
        finish()

    return work.get_future().then(callback)


def reduce(
    self: T,
    dst: int,
    op: Any = None,
    async_op: bool = False,
    return_premature: bool = False,
    group: ProcessGroup | None = None,
    *,
    bucket_bytes: int | None = None,
) -> list[Any] | None:
    """Combine each tensor across the ranks, into the tensordict of one of them."""
    early = async_op and return_premature
    return _reduce(leaves_of(self, stacked=True), op, dst, group, bucket_bytes, early)


def all_reduce(
    self: T,
    op: Any = None,
    *,
    group: ProcessGroup | None = None,
    async_op: bool = False,
    bucket_bytes: int | None = None,
) -> list[Any] | None:
    """Combine each tensor across the ranks, into the tensordict of every one of them."""
    return _reduce(leaves_of(self), op, None, group, bucket_bytes, async_op)
