"""`map` and `map_iter`: a function on chunks of a tensordict, in other processes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import torch

from ..._core import builtin
from ..._core.builtin import T
from ..._core.dims import resolve_dim
from ..._core.locks import is_backed_by
from .pools import Task, Workers, chunk_indices, with_progress


def map(
    self: T,
    fn: Callable[[Any], Any],
    dim: int = 0,
    num_workers: int | None = None,
    *,
    out: Any = None,
    chunksize: int | None = None,
    num_chunks: int | None = None,
    pool: Any = None,
    generator: torch.Generator | None = None,
    max_tasks_per_child: int | None = None,
    worker_threads: int = 1,
    index_with_generator: bool = False,
    pbar: bool = False,
    mp_start_method: str | None = None,
) -> builtin.TensorDictBase | None:
    """Call a function on chunks in worker processes, and join the results."""
    workers = Workers(
        pool, num_workers, generator, max_tasks_per_child, worker_threads, mp_start_method
    )
    dim = resolve_dim(dim, len(self._batch_size))
    indices = _chunks(self, dim, chunksize, num_chunks, workers, False)
    direct = out is not None and (is_backed_by(out, "shared") or is_backed_by(out, "memmap"))
    results = _mapped(self, fn, indices, workers, pbar, True, out if direct else None)
    if out is not None:
        for result, index in zip(results, indices):
            if result is not None:
                out[index] = result
        return out
    pieces = [result for result in results if result is not None]
    join: Any = torch.stack if chunksize == 0 else torch.cat
    return join(pieces, dim) if pieces else None


def map_iter(
    self: T,
    fn: Callable[[Any], Any],
    dim: int = 0,
    num_workers: int | None = None,
    *,
    shuffle: bool = False,
    chunksize: int | None = None,
    num_chunks: int | None = None,
    pool: Any = None,
    generator: torch.Generator | None = None,
    max_tasks_per_child: int | None = None,
    worker_threads: int = 1,
    index_with_generator: bool = True,
    pbar: bool = False,
    mp_start_method: str | None = None,
) -> Iterator[Any]:
    """Call a function on chunks in worker processes, and yield the results."""
    if shuffle and not index_with_generator:
        raise RuntimeError("shuffle=True needs index_with_generator=True.")
    workers = Workers(
        pool, num_workers, generator, max_tasks_per_child, worker_threads, mp_start_method
    )
    dim = resolve_dim(dim, len(self._batch_size))
    indices = _chunks(self, dim, chunksize, num_chunks, workers, shuffle)
    return _mapped(self, fn, indices, workers, pbar, not shuffle, None)


def _chunks(
    self: T, dim: int, size: int | None, count: int | None, workers: Workers, shuffle: bool
) -> list[tuple[Any, ...]]:
    indices = chunk_indices(self._batch_size[dim], size, count, len(workers), shuffle)
    return [(slice(None),) * dim + (index,) for index in indices]


def _mapped(
    self: T, fn: Any, indices: list[Any], workers: Workers, pbar: bool, ordered: bool, out: Any
) -> Iterator[Any]:
    # Chunks are always cut as they are needed, which is all that `index_with_generator` asks.
    pairs = ((self[index], None if out is None else out[index]) for index in indices)
    with workers.started() as pool:
        results = (pool.imap if ordered else pool.imap_unordered)(Task(fn, workers.retire), pairs)
        yield from with_progress(results, len(indices), pbar)
