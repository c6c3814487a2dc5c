"""The result of a save that is still running."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, wait
from typing import Any

from ..._core import builtin


class TensorDictFuture:
    """A tensordict that threads are still writing."""

    def __init__(self, futures: Sequence[Future[Any]], resulting_td: Any) -> None:
        self.futures = futures
        self.resulting_td = resulting_td

    def result(self) -> builtin.TensorCollection:
        """Wait for the writes, and return the tensordict."""
        wait(self.futures)
        for future in self.futures:
            future.result()
        return self.resulting_td
