"""Many connections on one port."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Self

from .pipe import TensorDictPipe
from .wire import load_ucxx


class TensorDictServer:
    """A listener that gives a pipe for each client."""

    def __init__(self, port: int, *, consolidated: bool = True) -> None:
        self._ucxx = load_ucxx()
        self._port = port
        self._consolidated = consolidated
        self._listener: Any = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False
        # None marks the end.
        self._pipes: asyncio.Queue[TensorDictPipe | None] = asyncio.Queue()
        # The event loop holds its tasks weakly.
        self._tasks: set[asyncio.Future[None]] = set()

    async def _accept(self, endpoint: Any) -> None:
        self._pipes.put_nowait(TensorDictPipe(endpoint, consolidated=self._consolidated))

    async def serve(self, on_connect: Callable[[TensorDictPipe], Awaitable[None]]) -> None:
        """Run a coroutine function on the pipe of each client, until the server is closed."""
        async for pipe in self:
            task = asyncio.ensure_future(on_connect(pipe))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        """Stop accepting clients."""
        if self._closed:
            return
        self._closed = True
        if self._listener is not None:
            self._listener.close()
        if self._loop is not None and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._pipes.put_nowait, None)

    async def aclose(self) -> None:
        """Stop accepting clients, in a coroutine."""
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> TensorDictPipe:
        if self._closed:
            raise StopAsyncIteration
        if self._listener is None:
            self._loop = asyncio.get_running_loop()
            self._listener = self._ucxx.create_listener(self._accept, self._port)
        pipe = await self._pipes.get()
        if pipe is None:
            self._pipes.put_nowait(None)  # For any other task that waits here.
            raise StopAsyncIteration
        return pipe
