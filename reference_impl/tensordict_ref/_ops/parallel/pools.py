"""The pool of processes behind `map`, and what is sent to it."""

from __future__ import annotations

import contextlib
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch


@dataclass(frozen=True)
class Workers:
    """The arguments of `map` and `map_iter` that describe the pool."""

    pool: Any
    count: int | None
    generator: torch.Generator | None
    max_tasks: int | None
    threads: int
    start_method: str | None

    def __post_init__(self) -> None:
        if self.pool is not None and self.generator is not None:
            raise ValueError("generator seeds new workers, so it cannot be passed with a pool.")

    def __len__(self) -> int:
        return self.pool._processes if self.pool else self.count or os.cpu_count() or 1

    @property
    def retire(self) -> bool:
        """Whether a worker may exit before its results are read."""
        return (self.pool._maxtasksperchild if self.pool else self.max_tasks) is not None

    @contextlib.contextmanager
    def started(self) -> Iterator[Any]:
        if self.pool is not None:
            yield self.pool
            return
        seed = int(torch.empty((), dtype=torch.int64).random_(generator=self.generator))
        context = torch.multiprocessing.get_context(self.start_method)
        arguments = (seed, context.Value("q", 0), self.threads)
        with context.Pool(len(self), _start_worker, arguments, self.max_tasks) as pool:
            yield pool


def _start_worker(base_seed: int, started: Any, threads: int) -> None:
    with started.get_lock():
        number = started.value
        started.value += 1
    torch.manual_seed(base_seed + number)
    np.random.seed(np.random.SeedSequence([base_seed, number]).generate_state(4))
    torch.set_num_threads(threads)


def chunk_indices(
    length: int, chunksize: int | None, num_chunks: int | None, workers: int, shuffle: bool = False
) -> list[Any]:
    """What selects each chunk along the split dimension."""
    if chunksize is not None and num_chunks is not None:
        raise ValueError("Pass either chunksize or num_chunks, and not both.")
    if chunksize is None:
        num_chunks = workers if num_chunks is None else num_chunks
        if num_chunks < 1:
            raise ValueError(f"num_chunks must be at least 1, and is {num_chunks}.")
        chunksize = max(1, -(-length // num_chunks))
    if chunksize < 0:
        raise ValueError(f"chunksize must not be negative, and is {chunksize}.")
    if shuffle:
        order = torch.randperm(length)
        return list(order.split(chunksize)) if chunksize else order.tolist()
    if not chunksize:
        return list(range(length))
    return [slice(start, start + chunksize) for start in range(0, length, chunksize)]


class _ByValue:
    """A result that travels by value, and arrives as the result itself.

    torch would send a handle to shared memory, which only a worker that is still alive can honour:
    the pool hangs if `max_tasks_per_child` has just retired it.
    """

    def __init__(self, content: Any) -> None:
        self.content = content

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (pickle.dumps(self.content, pickle.HIGHEST_PROTOCOL),)


@dataclass(frozen=True)
class Task:
    """What a worker does with a chunk, and with its piece of a shared `out`."""

    function: Callable[[Any], Any]
    by_value: bool

    def __call__(self, pair: tuple[Any, Any]) -> Any:
        chunk, out = pair
        result = self.function(chunk)
        if out is None or result is None:
            return _ByValue(result) if self.by_value else result
        out.update_(result)
        return None


def with_progress(results: Iterable[Any], total: int, shown: bool) -> Iterable[Any]:
    with contextlib.suppress(ImportError):
        if shown:
            from tqdm import tqdm

            return tqdm(results, total=total)
    return results
