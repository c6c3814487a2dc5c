"""One of two ranks: the reference with its checks on, or upstream. Each call has its own group."""

import contextlib
import importlib
import os
import sys
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist

CALLS = [
    ("td.send(1, group=group)", "td.recv(0, group=group)"),
    ("td.recv(1, group=group)", "td.send(0, group=group)"),
    ("td.isend(1, group=group, return_early=True)[0].wait()", "td.irecv(0, group=group)"),
    ("td.irecv(1, group=group, return_premature=True)[0].wait()", "td.isend(0, group=group)"),
    ("td.recv(1, group=group, consolidated=True)", "td.send(0, group=group, consolidated=True)"),
    ("td.all_reduce(group=group)", "td.all_reduce(group=group)"),
    ("td.all_reduce(group=group, async_op=True)[0].wait()", "td.all_reduce(group=group)"),
    ("td.reduce(0, group=group)", "td.reduce(0, group=group)"),
    ("td.reduce(1, group=group)", "td.reduce(1, group=group)"),
]

package, rank = importlib.import_module(sys.argv[1]), int(sys.argv[1] == "tensordict")
dist.init_process_group("gloo", store=dist.FileStore(sys.argv[2], 2), rank=rank, world_size=2)
if rank == 0:
    package._ops.distributed.handshake.GRACE = timedelta(seconds=0.2)

groups = []
for calls in CALLS:
    groups.append(group := dist.new_group())
    td = package.TensorDict(a=torch.full([3], rank + 1)).consolidate()
    if rank == 0:
        with pytest.raises(RuntimeError, match="TENSORDICT_CHECK_TRANSFERS=0"):
            eval(calls[0])
        assert td["a"].tolist() == [1, 1, 1], calls
    else:
        with contextlib.suppress(RuntimeError):
            eval(calls[1])
            right = [1] * 3 if "recv" in calls[1] else [2] * 3 if "send" in calls[1] else [3] * 3
            assert "reduce(0" in calls[1] or td["a"].tolist() == right, calls
    dist.barrier()
os._exit(0)  # The groups still wait for messages that will never come.
