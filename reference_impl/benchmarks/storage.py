"""A save of 1 GB and its load, and the memory that reading one row of it takes."""

from __future__ import annotations

import functools
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness import Bench

ROWS, LEAVES, WIDTH = 4096, 4, 16384  # Of float32: 1 GiB in all, and 256 KiB in a row.


def report(bench: Bench) -> Iterator[str]:
    from harness import check_fair, figure, table

    rows = []
    with tempfile.TemporaryDirectory(prefix="bench-storage-") as scratch:
        paths = [f"{scratch}/{number}" for number in range(len(bench.lanes))]
        for row, overwrite in {"save and load": False, "overwrite and load": True}.items():
            if bench.wants(row):
                # The first backend runs with its defaults, and the other with `atomic=True`.
                timers = [
                    functools.partial(lane.ask, "storage:save_and_load", path, bool(at), overwrite)
                    for at, (lane, path) in enumerate(zip(bench.lanes, paths))
                ]
                ours, theirs = bench.best(timers, most=5)
                rows.append(
                    [f"{row} (ms)", *map(figure, (ours * 1e3, theirs * 1e3, ours / theirs))]
                )
        if bench.wants("read one row"):
            bench.lanes[0].ask("storage:save_and_load", paths[0], False, False)
            sums, sizes = zip(*bench.ask("storage:read_row", paths[0]))
            check_fair("read one row", list(zip(bench.labels, sums)))
            rows.append(["read one row (MB added)", *map(figure, sizes), ""])
    yield table(["1 GiB", bench.labels[0], f"{bench.labels[1]}, atomic=True", "ratio"], rows)


# These run in the workers.


@functools.cache
def _data() -> Any:
    import torch
    from tensordict import TensorDict

    rows = torch.arange(ROWS, dtype=torch.float32)[:, None]
    return TensorDict({f"x{n}": rows.repeat(1, WIDTH) for n in range(LEAVES)}, [ROWS])


def save_and_load(path: str, atomic: bool, overwrite: bool) -> float:
    """Seconds to save, to load, and to read every element."""
    data = _data()
    shutil.rmtree(path, ignore_errors=True)
    if overwrite:
        data.save(path)
    start = time.perf_counter()
    data.save(path, atomic=atomic)
    peaks = [leaf.max().item() for leaf in type(data).load(path).values()]
    seconds = time.perf_counter() - start
    if peaks != [ROWS - 1] * LEAVES:
        raise RuntimeError(f"The loaded data has the maxima {peaks}.")
    return seconds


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
