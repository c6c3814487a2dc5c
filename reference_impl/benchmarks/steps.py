"""Whether one small step costs the same on a container of ten times the size."""

from __future__ import annotations

import itertools
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from harness import TIMEOUT, Bench, figure, table
from results import Verdict

from tensordict_conformance.running.lane import Lane

KINDS = ("TensorDict", "lazy stack", "memory-mapped", "HDF5", "zarr", "Redis")
# Each step, with the smaller size: a number of rows, or of keys.
STEPS = {"write a row": 1000, "read a row's text": 1000, "add a key": 100}
WIDTH = 1024  # Of float32, so a row has 4 kB.


def report(bench: Bench) -> Iterator[str | Verdict]:
    wanted = [(kind, step) for kind in KINDS for step in STEPS if bench.wants(f"{kind}: {step}")]
    if not wanted:
        return
    rows, notes, growth = [], set(), {}
    # Upstream's store may turn to the default port, where the user may have a server.
    lanes = [Lane([target], TIMEOUT, isolated=True) for target in bench.targets]
    try:
        for lane in lanes:
            lane.start()
        for kind, step in wanted:
            if kind == "Redis" and not _can_run_redis(lanes):
                notes.add("Redis was not run. It needs redis-server and a network namespace.")
                continue
            rows.append([kind, step])
            for lane in lanes:
                times = _measure(bench, lane, kind, step)
                ratio = times and times[1] / times[0]
                rows[-1] += [figure(times[0] * 1e6), f"{ratio:.2f}"] if times else ["fails", ""]
                if lane is lanes[0]:
                    growth[f"{kind}: {step}"] = ratio or float("inf")
    finally:
        for lane in lanes:
            lane.close()
    if rows:
        columns = [column for label in bench.labels for column in (f"{label} (µs)", "growth")]
        yield table(["container", "step", *columns], rows, left=2)
        yield Verdict.at_most(2.0, "Growth of a step's cost at ten times the size", growth)
    yield from notes


def _can_run_redis(lanes: Sequence[Lane]) -> bool:
    network = "/proc/self/ns/net"
    if not (shutil.which("redis-server") and os.path.exists(network)):
        return False
    return all(lane.ask("os:readlink", network) != os.readlink(network) for lane in lanes)


def _measure(bench: Bench, lane: Lane, kind: str, step: str) -> list[float] | None:
    """The seconds at both sizes, or None if the backend cannot do the step."""
    sizes, scratch = (STEPS[step], 10 * STEPS[step]), str(bench.targets[0].scratch)
    if not all(lane.ask("steps:prepare", kind, step, size, scratch) for size in sizes):
        return None
    return bench.best([partial(lane.ask, "steps:timed", size) for size in sizes], most=8)


# The rest runs in a worker.

_steps: dict[int, Callable[[], object]] = {}
_filled: dict[tuple[str, int], Any] = {}


def prepare(kind: str, step: str, size: int, scratch: str) -> bool:
    """Set a step up for `timed(size)`, and tell whether it gives the right result."""
    path = Path(tempfile.mkdtemp(dir=scratch), "data")
    try:
        if step == "add a key":
            _steps[size], is_right = _adding(kind, size, path)
        else:
            _steps[size], is_right = _on_rows(kind, step, size, path)
    except Exception:  # Backends refuse in many ways, and the table shows that they did.
        return False
    return is_right


def timed(size: int) -> float:
    """The least seconds of three steps, by the clock: a server or a disk does some of the work."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        _steps[size]()
        times.append(time.perf_counter() - start)
    return min(times)


def _on_rows(kind: str, step: str, size: int, path: Path) -> tuple[Callable[[], object], bool]:
    import torch
    from tensordict import NonTensorStack, TensorDict

    if (kind, size) not in _filled:
        text = NonTensorStack(*(f"row {number}" for number in range(size)))
        source = TensorDict(obs=torch.zeros(size, WIDTH), text=text, batch_size=[size])
        _filled[kind, size] = _as_kind(source, kind, path)
    td, turns = _filled[kind, size], itertools.count()
    rows = [TensorDict(obs=torch.ones(WIDTH), text=f"new {number}") for number in range(7)]

    def write() -> None:
        turn = next(turns)
        td[turn % 100] = rows[turn % 7]

    if step == "write a row":
        write()
        return write, td[0]["text"] in ("new 0", b"new 0") and bool(td[0]["obs"].all())
    return lambda: td[500]["text"], td[500]["text"] in ("row 500", b"row 500")


def _adding(kind: str, size: int, path: Path) -> tuple[Callable[[], object], bool]:
    import torch
    from tensordict import TensorDict

    source = TensorDict({f"key{number}": torch.ones(4) for number in range(size)}, [4])
    td, turns, value = _as_kind(source, kind, path), itertools.count(), torch.ones(4)

    def add() -> None:
        if kind == "memory-mapped":
            td.make_memmap(f"new{next(turns)}", value.shape, dtype=value.dtype)
        else:
            td[f"new{next(turns)}"] = value

    add()
    return add, td["new0"].shape == value.shape


def _as_kind(td: Any, kind: str, path: Path) -> Any:
    import tensordict

    from tensordict_conformance.checks.redis_servers import redis_address

    if kind == "lazy stack":
        return tensordict.lazy_stack(list(td.unbind(0)))
    if kind == "memory-mapped":
        return td.memmap(path)
    if kind == "HDF5":
        return td.to_h5(path)
    if kind == "zarr":
        return td.to_zarr(path)
    if kind == "Redis":
        return td.to_store(**redis_address(), prefix=uuid.uuid4().hex)
    return td
