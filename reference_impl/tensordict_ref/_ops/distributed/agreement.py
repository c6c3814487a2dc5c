"""A checked reduction: the ranks of a group compare manifests, and then reduce."""

from __future__ import annotations

import hashlib
import json
import os
import pickle
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
import torch.distributed as dist
from torch import Tensor

from .background import next_turn
from .checks import as_bytes, as_message, naming_the_setting
from .manifests import Manifest, difference
from .peers import time_limit

# The groups in which a roll call has been held, and the twin of each group that has needed one.
_called: weakref.WeakSet[Any] = weakref.WeakSet()
_twins: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()


class Reduction(NamedTuple):
    op: Any
    root: int | None  # The rank in the group that gets the result. With None, all do.

    def start(self, tensor: Tensor, group: Any) -> Any:
        with torch.no_grad():
            if self.root is None:
                return dist.all_reduce(tensor, self.op, group, async_op=True)
            options = dist.ReduceOptions()
            options.reduceOp, options.rootRank = self.op, self.root
            return group.reduce([tensor], options)

    def __str__(self) -> str:
        target = "every rank" if self.root is None else f"rank {self.root}"
        return f"{getattr(self.op, 'op', self.op).name} into {target}"


class _Summary(NamedTuple):
    """What each rank first tells the others, as four integers."""

    digest: int
    length: int
    early: int
    random: int


def _store(group: Any) -> Any:
    return dist.PrefixStore("tensordict", dist.distributed_c10d._get_process_group_store(group))


def _roll_call(group: Any, reduction: Reduction, first: Tensor) -> Callable[[], None]:
    """Start to find out whether all ranks check. The result raises if one does not.

    Such a rank joins nothing but the reduction of its first tensor. So the others sign in the
    group's store, and then run that reduction on a copy. When it ends, all have been there.
    """
    _called.add(group)
    store, size = _store(group), group.size()
    if first.is_sparse or not first.numel():
        first = torch.zeros(1, device="cpu")
    # They may disagree, so all follow the one that came first.
    mine = pickle.dumps((reduction, first.shape, first.dtype)).hex()
    chosen = store.compare_set("first", "", mine).decode()
    reduction, shape, dtype = pickle.loads(bytes.fromhex(chosen))
    copy = first.detach().clone() if chosen == mine else first.new_zeros(shape, dtype=dtype)
    store.add("signed", 1)
    work = reduction.start(copy, group)

    def finish() -> None:
        work.wait()
        has_heard_all = reduction.root in (None, group.rank()) or size == 2
        if has_heard_all and (absent := size - store.add("signed", 0)) > 0:
            raise RuntimeError(f"{absent} of {size} ranks began to reduce without it.")

    return finish


def _twin(group: Any, name: int) -> Any:
    """A gloo group of the same ranks, where a thread cannot overtake the caller's collectives."""
    if group not in _twins:
        store = dist.PrefixStore(str(name), _store(group))
        limit: Any = time_limit(group)
        _twins[group] = dist.ProcessGroupGloo(store, group.rank(), group.size(), limit)
    return _twins[group]


def _gather(group: Any, mine: Tensor) -> tuple[Any, list[Tensor]]:
    everyone = [torch.empty_like(mine) for _ in range(group.size())]
    return group.allgather([everyone], [mine]), everyone


def _refusal(group: Any, text: bytes, size: int, device: torch.device) -> str:
    work, messages = _gather(group, as_message(text, size, device))
    work.wait()
    first, *others = [json.loads(as_bytes(message).rstrip(b"\0")) for message in messages]
    found = (
        difference(first, other, ("rank 0 of the group", f"rank {rank}"))
        for rank, other in enumerate(others, 1)
    )
    return next(filter(None, found))


def agree(
    group: Any,
    reduction: Reduction,
    manifest: Manifest,
    first: Tensor,
    early: bool,
    reduce: Callable[[Any], list[Any]],
) -> Callable[[], list[Any]]:
    """Start the comparison. The result ends it, and gives the handles of `reduce(a group)`."""
    text = json.dumps([str(reduction), *manifest]).encode()
    digest, random = hashlib.sha256(text).digest()[:7], os.urandom(7)
    mine = _Summary(int.from_bytes(digest), len(text), early, int.from_bytes(random))
    is_new = first.is_cpu and group not in _called and time_limit(group) is not None
    with naming_the_setting():
        roll_call = _roll_call(group, reduction, first) if is_new else None
        work, rows = _gather(group, torch.tensor(mine, device=first.device))
    turn = next_turn(group)

    def finish() -> list[Any]:
        with turn:
            with naming_the_setting():
                if roll_call:
                    roll_call()
                work.wait()
            summaries = [_Summary(*row.tolist()) for row in rows]
            is_threaded = any(summary.early for summary in summaries)
            route = _twin(group, summaries[0].random) if is_threaded else group
            if any(summary.digest != mine.digest for summary in summaries):
                size = max(summary.length for summary in summaries)
                raise RuntimeError(_refusal(route, text, size, first.device))
            return reduce(route)

    return finish
