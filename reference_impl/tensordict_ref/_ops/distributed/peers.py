"""The other end of a point-to-point transfer, and the handles of messages under way."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

import torch
import torch.distributed as dist
from torch import Tensor

# The two bits above are for the messages of checked transfers.
_TAG_BITS = 29
if TYPE_CHECKING:
    from torch.distributed import ProcessGroup as ProcessGroup
    from torch.distributed import Work as Work
else:  # A torch that was built without `distributed` has no such classes.
    ProcessGroup, Work = (getattr(dist, name, object) for name in ("ProcessGroup", "Work"))


class Peer(NamedTuple):
    group: Any
    rank: int

    def send(self, tensor: Tensor, tag: int) -> Any:
        return self.group.send([_real(tensor)], self.rank, tag)

    def recv(self, tensor: Tensor, tag: int) -> Any:
        return self.group.recv([_real(tensor)], self.rank, tag)

    def hang_up(self) -> None:
        """Make every wait in the group raise. Gloo closes its connections when one times out."""
        with contextlib.suppress(RuntimeError):
            self.recv(torch.empty(0, device="cpu"), 2**31 - 1).wait(timedelta(milliseconds=1))


def _real(tensor: Tensor) -> Tensor:
    # NCCL has no complex types.
    return torch.view_as_real(tensor) if tensor.is_complex() else tensor


def peer_of(name: str, rank: int | None, group: Any, group_rank: int | None) -> Peer:
    """The peer that `src` or `dst`, which is `name`, and its twin within the group stand for."""
    if (rank is None) == (group_rank is None):
        raise ValueError(f"Pass exactly one of {name} and group_{name}.")
    if group_rank is not None:
        if group is None:
            raise ValueError(f"group_{name} is a rank within a group, so it needs group.")
    elif dist.get_rank(group) < 0:
        raise ValueError("This process is not a member of the group.")
    else:
        group = dist.group.WORLD if group is None else group
        group_rank = dist.get_group_rank(group, rank)  # type: ignore[arg-type]
    if group_rank == group.rank() or not 0 <= group_rank < group.size():
        raise ValueError(
            f"{name} must be another rank of the group. This is rank {group.rank()} of "
            f"{group.size()}, and {name} is rank {group_rank}."
        )
    return Peer(group, group_rank)


def time_limit(group: Any) -> timedelta | None:
    """How long the group waits for a message, if gloo carries its CPU tensors. Otherwise None."""
    if isinstance(group, dist.ProcessGroup):
        cpu = torch.device("cpu")
        group = group._get_backend(cpu) if cpu in group._device_types else None
    return group.options._timeout if isinstance(group, dist.ProcessGroupGloo) else None


def tags_for(count: int, init_tag: int, pseudo_rand: bool) -> Sequence[int]:
    if not pseudo_rand:
        return range(init_tag, init_tag + count)
    generator = random.Random(init_tag)
    # Only `random()` gives the same numbers in every version of Python.
    return [int(generator.random() * 2**_TAG_BITS) for _ in range(count)]


class Pending(Work):
    """Work that has something left to do once its message has arrived."""

    def __init__(self, work: Any, finish: Callable[[], object]) -> None:
        super().__init__()
        self._work = work
        self._finish = finish
        self._done = False

    def wait(self, *args: Any, **kwargs: Any) -> bool:
        if not self._done:
            self._work.wait(*args, **kwargs)
            self._finish()
            self._done = True
        return True

    def is_completed(self) -> bool:
        return self._done or (self._work.is_completed() and self.wait())


def wait_for(works: Sequence[Any]) -> None:
    """Wait for all, so that nothing is written later, and then raise the first error."""
    errors = []
    for work in works:
        try:
            work.wait()
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]
