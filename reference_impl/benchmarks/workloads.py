"""The time of whole programs, and the share of it that no library could save."""

from __future__ import annotations

import gc
import os
import resource
import signal
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from harness import Bench, check_fair, figure, table
from results import Verdict


class Workload(NamedTuple):
    program: str  # A function of `programs`.
    runs: int  # In one turn, of which the quickest counts.
    most_turns: int | None = None
    # TorchRL cannot run without tensordicts, so its share is sampled.
    uses_torchrl: bool = False


WORKLOADS = {
    "TorchRL rollout": Workload("rollout", 4, uses_torchrl=True),
    "replay buffer": Workload("replay_buffer", 4, uses_torchrl=True),
    "DataLoader": Workload("data_loader", 1, most_turns=10),
    "language-model batch": Workload("language_batch", 4),
    "ensemble training step": Workload("ensemble_step", 20),
    "compiling a sequence": Workload("compilation", 1, most_turns=5),
}
# Code in these is the program's. Any other code, such as torch's, works for whoever called it.
PROGRAM_FOLDERS = ("/torchrl/", "/torch/nn/", "/torch/distributions/")
SAMPLING_SECONDS = 0.1  # For each round.


def report(bench: Bench) -> Iterator[str | Verdict]:
    rows, notes, gains = [], [], {}
    for name in filter(bench.wants, WORKLOADS):
        workload = WORKLOADS[name]
        if workload.uses_torchrl and not all(bench.ask("workloads:has_torchrl")):
            notes.append(f"The {name} needs TorchRL, which `make bench` installs.")
            continue
        ours, theirs, outside = _measure(bench, name, workload)
        gains[name] = theirs / ours
        times = figure(ours * 1e3), figure(theirs * 1e3)
        limit = f"{theirs / outside:.2f}"
        rows.append([name, *times, f"{gains[name]:.2f}", f"{outside / ours:.0%}", limit])
        if workload.program == "compilation":
            counts = zip(bench.ask("workloads:guards"), bench.labels)
            listed = " and ".join(f"{count} on {label}" for count, label in counts)
            notes.append(f"Guards of the compiled sequence: {listed}.")
    if rows:
        times = [f"{label} (ms)" for label in bench.labels]
        yield table(["workload", *times, "speed-up", "outside the library", "limit"], rows)
        yield Verdict.at_least(1.0, "Speed-up of each workload", gains)
    if "TorchRL rollout" in gains:
        yield Verdict.at_least(1.15, "Speed-up of the rollout", {"": gains["TorchRL rollout"]})
    yield from notes


def _measure(bench: Bench, name: str, workload: Workload) -> list[float]:
    """The seconds on each backend, and those that the first spends outside the library."""
    turns = [(lane, False, label) for lane, label in zip(bench.lanes, bench.labels)]
    if not workload.uses_torchrl:
        turns.append((bench.lanes[0], True, "plain torch"))
    scratch = str(bench.targets[0].scratch)
    results = [
        (label, lane.ask("workloads:prepare", workload.program, plain, scratch))
        for lane, plain, label in turns
    ]
    check_fair(name, results)
    timers = [partial(lane.ask, "workloads:timed", p, workload.runs) for lane, p, _ in turns]
    times = bench.best(timers, workload.most_turns)
    if workload.uses_torchrl:
        share = bench.lanes[0].ask("workloads:share_outside", bench.rounds * SAMPLING_SECONDS)
        times.append(times[0] * share)
    return times


# The rest runs in a worker.

_runs: dict[bool, Callable[[], Any]] = {}


def has_torchrl() -> bool:
    return find_spec("torchrl") is not None


def prepare(program: str, plain: bool, scratch: str) -> str:
    """Set a program up for `timed(plain)`, and describe the result of its first run."""
    import programs
    import torch
    from stopwatch import digest

    torch.manual_seed(0)
    folder = Path(tempfile.mkdtemp(dir=scratch))
    _runs[plain] = getattr(programs, program)(folder, *[True] * plain)
    torch.manual_seed(0)
    result = digest(_runs[plain]())
    gc.collect()
    return result


def timed(plain: bool, runs: int) -> float:
    """The least CPU seconds of a run, with those of the processes that it starts."""
    return min(timeit.repeat(_runs[plain], timer=_cpu_seconds, repeat=runs, number=1))


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def guards() -> int:
    import programs

    _runs[False]()
    return programs.guards


def share_outside(seconds: float) -> float:
    """Interrupt the program a thousand times a second, and see whose call is running."""
    from tensordict import TensorDict

    package = sys.modules[TensorDict.get.__globals__["__name__"].partition(".")[0]]
    library = str(Path(package.__file__ or "").parent) + os.sep
    samples: list[bool] = []
    before = signal.signal(signal.SIGALRM, lambda _, at: samples.append(_is_outside(at, library)))
    signal.setitimer(signal.ITIMER_REAL, 1e-3, 1e-3)
    try:
        end = time.process_time() + seconds
        while time.process_time() < end:
            _runs[False]()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    return sum(samples) / len(samples)


def _is_outside(frame: FrameType | None, library: str) -> bool:
    if frame and frame.f_lineno == frame.f_code.co_firstlineno:
        frame = frame.f_back  # Python notices a signal late, as the next function starts.
    while frame:
        file = frame.f_code.co_filename
        if file.startswith(library):
            return False
        if any(folder in file for folder in PROGRAM_FOLDERS):
            break
        frame = frame.f_back
    return True
