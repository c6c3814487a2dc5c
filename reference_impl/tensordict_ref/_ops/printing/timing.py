"""A timer that reports to the library's logger."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from typing import Any, ClassVar, ParamSpec, TypeVar

from ..._core.log import logger

P = ParamSpec("P")
R = TypeVar("R")


class timeit:
    """Add up the time that a function or a block takes, under a name."""

    # The total seconds and the number of runs, by name.
    _totals: ClassVar[dict[str, tuple[float, int]]] = {}

    def __init__(self, name: str) -> None:
        self.name = name
        self._starts: list[float] = []

    def __call__(self, fn: Callable[P, R]) -> Callable[P, R]:
        @functools.wraps(fn)
        def timed(*args: P.args, **kwargs: P.kwargs) -> R:
            with timeit(self.name):
                return fn(*args, **kwargs)

        return timed

    def __enter__(self) -> None:
        self._starts.append(time.perf_counter())

    def __exit__(self, exc_type: Any, exc_val: Any, exc_tb: Any) -> None:
        seconds, runs = self._totals.get(self.name, (0.0, 0))
        self._totals[self.name] = (seconds + time.perf_counter() - self._starts.pop(), runs + 1)

    @staticmethod
    def print(prefix: str | None = None) -> None:
        """Log the mean and the total time of each name."""
        start = f"{prefix} -- " if prefix else ""
        for name, (seconds, runs) in sorted(timeit._totals.items()):
            mean = f"{1000 * seconds / max(runs, 1):4.4}"
            logger.info("%s%s took %s msec (total = %s sec)", start, name, mean, seconds)

    @staticmethod
    def erase() -> None:
        """Set the times of every name back to zero."""
        timeit._totals.update(dict.fromkeys(timeit._totals, (0.0, 0)))
