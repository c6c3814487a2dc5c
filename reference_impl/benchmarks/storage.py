"""Saving to a directory, with the wait for the disk, and the memory that reading one row takes."""

from __future__ import annotations

import functools
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from harness import Bench, check_fair, figure, table

# How many leaves, and how many float32 in a row of each.
LOADS = {"100 leaves of 4 KiB": (100, 1), "4 leaves of 64 MiB": (4, 16384)}
ROWS = 1024
SAVES = {"first save": False, "overwrite": True}


def report(bench: Bench) -> Iterator[str]:
    rows = []
    with tempfile.TemporaryDirectory(prefix="bench-storage-") as scratch:
        path = f"{scratch}/data"
        for load, save in ((load, save) for load in LOADS for save in SAVES):
            if bench.wants(f"{load}: {save}"):
                # The other backend keeps the older save whole only with `atomic=True`.
                timers = [
                    functools.partial(lane.ask, "storage:timed", path, load, bool(at), SAVES[save])
                    for at, lane in enumerate(bench.lanes)
                ]
                ours, theirs = bench.best(timers, most=5)
                rows.append([load, save, *(figure(seconds * 1e3) for seconds in ours + theirs)])
        if rows:
            labels = [bench.labels[0], f"{bench.labels[1]}, `atomic=True`"]
            columns = [each for label in labels for each in (f"{label} (ms)", "of that, syncing")]
            yield table(["load", "save", *columns], rows, left=2)
        if bench.wants("read one row"):
            bench.lanes[0].ask("storage:timed", path, list(LOADS)[-1], False, False)
            sums, sizes = zip(*bench.ask("storage:read_row", path))
            check_fair("read one row", zip(bench.labels, sums))
            listed = " and ".join(f"{mb:.1f} MB on {who}" for mb, who in zip(sizes, bench.labels))
            yield f"Memory that it takes to load the larger save and read one row: {listed}."


# These run in the workers.


@functools.lru_cache(1)
def _data(load: str) -> Any:
    import torch
    from tensordict import TensorDict

    leaves, width = LOADS[load]
    rows = torch.arange(ROWS, dtype=torch.float32)[:, None]
    return TensorDict({f"x{n}": rows.repeat(1, width) for n in range(leaves)}, [ROWS])


def timed(path: str, load: str, atomic: bool, overwrite: bool) -> tuple[float, float]:
    """The seconds that a save takes, and those of them in which it waits for the disk."""
    data, waits, sync = _data(load), [], os.fsync

    def timed_sync(descriptor: int) -> None:
        start = time.perf_counter()
        sync(descriptor)
        waits.append(time.perf_counter() - start)

    shutil.rmtree(path, ignore_errors=True)
    if overwrite:
        data.save(path)
    with mock.patch("os.fsync", timed_sync):
        start = time.perf_counter()
        data.save(path, atomic=atomic)
        seconds = time.perf_counter() - start
    if (peaks := {leaf.max().item() for leaf in type(data).load(path).values()}) != {ROWS - 1}:
        raise RuntimeError(f"The loaded data has the maxima {peaks}.")
    return seconds, sum(waits)


def read_row(path: str) -> tuple[float, float]:
    """The sum of one row, and the megabytes of resident memory that loading and reading it add."""
    from tensordict import TensorDict

    before = _resident()
    loaded = TensorDict.load(path)
    total = sum(leaf.sum().item() for leaf in loaded[ROWS // 2].values())
    return total, _resident() - before


def _resident() -> float:
    (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024 / 1e6
