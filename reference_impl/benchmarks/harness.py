"""Two backends, each in a worker process of the conformance runner, that take turns."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import median
from typing import Any, Self

from tensordict_conformance.backends.target import Target
from tensordict_conformance.model.errors import CannotRun
from tensordict_conformance.running.lane import Lane

TIMEOUT = 60.0


class Bench:
    """`lanes[i].ask("module:function", *arguments)` calls a function of this folder in a worker."""

    def __init__(
        self,
        names: Sequence[str],
        scratch: Path,
        rounds: int,
        globs: Sequence[str],
        folders: Sequence[Path],
    ) -> None:
        self.labels = [name.removeprefix("pypi:").replace("==", " ") for name in names]
        self.rounds = rounds
        self.globs = globs
        self.targets = [Target(name, scratch) for name in names]
        for target in self.targets:
            for folder in (Path(__file__).parent, *folders):
                target.environment["PYTHONPATH"] += f"{os.pathsep}{folder.resolve()}"
            target.environment["OMP_NUM_THREADS"] = "1"
        self.lanes = [Lane([target], TIMEOUT) for target in self.targets]

    def __enter__(self) -> Self:
        for lane in self.lanes:
            lane.start()
        return self

    def __exit__(self, *error: object) -> None:
        for lane in self.lanes:
            lane.close()

    def setting(self) -> str:
        """The hardware and the versions."""
        found = [lane.identity() for lane in self.lanes][-1]
        return (
            f"{_processor()}, {os.cpu_count()} cores, {platform.system()}, Python {found.python}, "
            f"torch {found.torch} on one thread."
        )

    def share_a_core(self, shared: bool) -> None:
        """The cores of a virtual machine differ in speed from one second to the next."""
        if hasattr(os, "sched_setaffinity"):
            cores = sorted(os.sched_getaffinity(0))
            self.ask("os:sched_setaffinity", 0, cores[-1:] if shared else cores)

    def wants(self, row: str) -> bool:
        return any(fnmatchcase(row, glob) for glob in self.globs)

    def ask(self, function: str, *arguments: Any) -> list[Any]:
        """Each backend's answer."""
        return [lane.ask(function, *arguments) for lane in self.lanes]

    def best(self, timers: Sequence[Callable[[], float]], most: int | None = None) -> list[float]:
        """The least that each timer gives. They alternate, so other load falls on all alike."""
        count = self.rounds if most is None else min(self.rounds, most)
        rounds = [[timer() for timer in timers] for _ in range(count)]
        return [min(times) for times in zip(*rounds)]

    def typical(self, timers: Sequence[Callable[[], float]]) -> list[float]:
        """The median of each timer, for times that scatter so widely that the least is luck."""
        times: list[list[float]] = [[] for _ in timers]
        turns = list(zip(times, timers))
        for _ in range(self.rounds):
            for own, timer in turns:
                own.append(timer())
            turns.reverse()
        return [median(own) for own in times]


def check_fair(row: str, results: Iterable[tuple[str, Any]]) -> None:
    """Refuse to compare the times of calls that do different things."""
    (first, expected), *others = results
    for label, result in others:
        if result != expected:
            raise CannotRun(
                f"the row {row!r} is not fair: {first} gives {str(expected)[:500]}, "
                f"and {label} gives {str(result)[:500]}"
            )


def table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """A Markdown table. The columns after the first `left` hold numbers."""
    rule = ["---"] * left + ["---:"] * (len(header) - left)
    lines = ([cell.replace("|", "\\|") for cell in line] for line in (header, rule, *rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def figure(number: float) -> str:
    """Three significant digits, and more only before the point."""
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.processor() or platform.machine()
