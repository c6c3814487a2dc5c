"""A setting that `with` blocks change, for the process or for one thread."""

from __future__ import annotations

import threading
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Mode(Generic[T]):
    def __init__(self, value: T) -> None:
        self._shared = value
        # By thread id. It is nearly always empty, and then a compiled module can read the mode.
        self._by_thread: dict[int, T] = {}

    def get(self) -> T:
        if self._by_thread:
            return self._by_thread.get(threading.get_ident(), self._shared)
        return self._shared

    def set(self, value: T, thread_local: bool = False) -> tuple[Any, ...]:
        """Change the mode, and return what `restore` needs to undo that."""
        if thread_local or self._by_thread:
            thread = threading.get_ident()
            nested = thread in self._by_thread
            if thread_local or nested:
                token = (self.get(), thread, nested)
                self._by_thread[thread] = value
                return token
        before, self._shared = self._shared, value
        return (before, None, False)

    def restore(self, token: tuple[Any, ...]) -> None:
        before, thread, nested = token
        if thread is None:
            self._shared = before
        elif nested:
            self._by_thread[thread] = before
        else:
            del self._by_thread[thread]
