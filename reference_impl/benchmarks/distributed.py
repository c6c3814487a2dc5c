"""Transfers between two processes, over gloo on loopback."""

from __future__ import annotations

import os
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from harness import TIMEOUT, Bench, check_fair, figure, table

from tensordict_conformance.running.lane import Lane

# How many leaves, how many floats in each, and how many transfers make one timing.
LOADS = {"100 small leaves": (100, 16, 10), "one 32 MB leaf": (1, 8_000_000, 2)}
# What ranks 0 and 1 call, and whether the tensordicts are consolidated.
CALLS = {
    "send, recv": ("td.send(1)", "td.recv(0)", False),
    "isend, irecv": ("td.isend(1)", "td.irecv(0)", False),
    "send, recv, consolidated": (
        "td.send(1, consolidated=True)",
        "td.recv(0, consolidated=True)",
        True,
    ),
    "broadcast": ("td.broadcast(0)", "td.broadcast(0)", False),
    "all_reduce": ("td.all_reduce()", "td.all_reduce()", False),
}


def join(rank: int, store: str) -> None:
    import torch.distributed as dist

    dist.init_process_group("gloo", store=dist.FileStore(store, 2), rank=rank, world_size=2)


def timed(rank: int, load: str, call: str, checked: bool) -> tuple[float, float]:
    """The seconds that one transfer takes, and the sum of the values that it leaves."""
    import torch
    from tensordict import TensorDict

    os.environ["TENSORDICT_CHECK_TRANSFERS"] = str(int(checked))
    count, size, repeats = LOADS[load]
    td = TensorDict({f"leaf{n}": torch.full([size], 1.0 - rank) for n in range(count)}, [size])
    if CALLS[call][2]:
        td = td.consolidate(metadata=True)
        # Ten transfers of one small message can take less time than the barrier that ends them.
        repeats *= 10 if count > 1 else 1
    transfer = eval(f"lambda td: {CALLS[call][rank]}")
    result = transfer(td)
    result = result if isinstance(result, TensorDict) else td
    total = sum(leaf[-1].item() for leaf in result.values())
    torch.distributed.barrier()
    start = time.perf_counter()
    for _ in range(repeats):
        transfer(td)
    torch.distributed.barrier()
    return (time.perf_counter() - start) / repeats, total


def _on_both(pair: Sequence[Lane], function: str, *arguments: Any) -> Any:
    """The answer of rank 1."""
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda r: pair[r].ask(f"distributed:{function}", r, *arguments), (0, 1))
        return list(answers)[1]


def _seconds(pair: Sequence[Lane], load: str, call: str, checked: bool) -> float:
    return _on_both(pair, "timed", load, call, checked)[0]


def report(bench: Bench) -> Iterator[str]:
    wanted = [(load, call) for load in LOADS for call in CALLS if bench.wants(f"{load}: {call}")]
    if not wanted:
        return
    pairs = [[Lane([target], TIMEOUT) for _ in range(2)] for target in bench.targets]
    turns = [(pairs[0], True), (pairs[0], False), (pairs[1], False)]
    labels = [bench.labels[0], "without checks", bench.labels[1]]
    rows = []
    try:
        for pair, target in zip(pairs, bench.targets):
            _on_both(pair, "join", str(target.scratch / uuid.uuid4().hex))
        for load, call in wanted:
            totals = [_on_both(pair, "timed", load, call, checked)[1] for pair, checked in turns]
            check_fair(f"{load}: {call}", zip(labels, totals))
            times = bench.typical([partial(_seconds, p, load, call, on) for p, on in turns])
            gains = (f"{times[2] / own:.2f}" for own in times[:2])
            rows.append([load, call, *(figure(own * 1e3) for own in times), *gains])
    finally:
        for lane in (lane for pair in pairs for lane in pair):
            lane.close()
    columns = [*(f"{label} (ms)" for label in labels), "speed-up", "without checks"]
    yield table(["load", "calls", *columns], rows, left=2)
