"""The rest of a checked call that has returned early, which a thread carries out."""

from __future__ import annotations

import atexit
import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from datetime import timedelta
from typing import Any

import torch

from .checks import naming_the_setting
from .peers import Peer, Work, time_limit

_handles: weakref.WeakSet[Background] = weakref.WeakSet()


class Background(Work):
    """One handle, which stands for each message of the call."""

    def __init__(self, task: Callable[[], object], peer: Peer | None = None) -> None:
        super().__init__()
        self._peer = peer
        self._future: Any = torch.futures.Future()
        # The mode belongs to a thread, and tensors that were made in it can be written only in it.
        inference = torch.is_inference_mode_enabled()
        self._thread = threading.Thread(target=self._run, args=(task, inference), daemon=True)
        _handles.add(self)
        self._thread.start()

    def _run(self, task: Callable[[], object], inference: bool) -> None:
        try:
            with torch.inference_mode(inference):
                self._future.set_result(task())
        except Exception as error:
            self._future.set_exception(error)

    def wait(self, timeout: timedelta | None = None) -> bool:
        limit = timeout or (time_limit(self._peer.group) if self._peer else None)
        self._thread.join(limit.total_seconds() if limit else None)
        if self._thread.is_alive():
            with naming_the_setting():
                raise RuntimeError(f"Timed out after {limit}.")
        self._future.wait()
        return True

    def is_completed(self) -> bool:
        return self._future.done()

    def get_future(self) -> Any:
        return self._future


@atexit.register
def _end_threads() -> None:
    """A thread that returns from torch while Python shuts down would abort the process."""
    for handle in list(_handles):
        handle._thread.join(1)
        if handle._thread.is_alive() and handle._peer:
            handle._peer.hang_up()
            handle._thread.join(1)


_latest: dict[Hashable, threading.Event] = {}
_latest_lock = threading.Lock()


def next_turn(queue: Hashable) -> contextlib.AbstractContextManager[None]:
    """Join a queue now. The `with` block starts when all earlier ones have ended."""
    mine = threading.Event()
    with _latest_lock:
        before, _latest[queue] = _latest.get(queue), mine

    @contextlib.contextmanager
    def turn() -> Iterator[None]:
        try:
            if before:
                before.wait()
            yield
        finally:
            mine.set()
            with _latest_lock:
                if _latest.get(queue) is mine:
                    del _latest[queue]

    return turn()
