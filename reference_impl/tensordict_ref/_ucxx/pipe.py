"""One connection."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any, Self

import torch

from .._base import TensorCollection
from .._io.consolidated.rebuilding import Damaged
from .piecewise import Piecewise
from .whole import Whole
from .wire import Wire, load_ucxx


def _run(method: Callable[..., Coroutine[Any, Any, Any]], *args: Any, **kwargs: Any) -> Any:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        raise RuntimeError(f"An event loop runs in this thread. Await {method.__name__}() instead.")
    return asyncio.run(method(*args, **kwargs))


class TensorDictPipe:
    """A connection that carries a stream of tensordicts over UCXX."""

    _closed = True

    def __init__(self, endpoint: Any, *, consolidated: bool = True, listener: Any = None) -> None:
        self._endpoint = endpoint
        self._listener = listener
        self._protocol: Any = (Whole if consolidated else Piecewise)(Wire(endpoint))
        self._sending, self._receiving = asyncio.Lock(), asyncio.Lock()
        self._closed = False

    @classmethod
    async def connect(cls, host: str, port: int, *, consolidated: bool = True) -> Self:
        """Connect to a listener, and return the pipe."""
        return cls(await load_ucxx().create_endpoint(host, port), consolidated=consolidated)

    @classmethod
    async def listen(cls, port: int, *, consolidated: bool = True) -> Self:
        """Wait for the first client on a port, and return the pipe to it."""
        first: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

        async def accept(endpoint: Any) -> None:
            if first.done():
                await endpoint.close()
            else:
                first.set_result(endpoint)

        listener = load_ucxx().create_listener(accept, port)
        try:
            return cls(await first, consolidated=consolidated, listener=listener)
        except BaseException:
            listener.close()
            raise

    @property
    def closed(self) -> bool:
        """Whether this end has been closed."""
        return self._closed

    @contextlib.asynccontextmanager
    async def _turn(self, lock: asyncio.Lock) -> AsyncIterator[None]:
        """One message at a time. After one that broke off, the two ends would be out of step."""
        async with lock:
            if self._closed:
                raise RuntimeError("The pipe is closed.")
            try:
                yield
            except BaseException as error:
                self._abort()
                if isinstance(error, Damaged):
                    raise Damaged(f"The peer's message is refused: {error}.") from None
                if isinstance(error, Exception) and not isinstance(error, RuntimeError):
                    raise RuntimeError(
                        f"The peer has gone, or the two ends are out of sync: {error!r}"
                    ) from error
                raise

    async def asend(self, td: Any) -> None:
        """Send a tensordict, in a coroutine."""
        message = self._protocol.pack(td)
        async with self._turn(self._sending):
            await self._protocol.send(*message)

    async def arecv(
        self, td: TensorCollection | None = None, *, device: torch.device | str | None = None
    ) -> TensorCollection:
        """Return the next tensordict, in a coroutine."""
        device = None if device is None else torch.device(device)
        async with self._turn(self._receiving):
            return await self._protocol.recv(td, device)

    def send(self, td: Any) -> None:
        """Send a tensordict, and wait until it has gone."""
        _run(self.asend, td)

    def recv(
        self, td: TensorCollection | None = None, *, device: torch.device | str | None = None
    ) -> TensorCollection:
        """Wait for the next tensordict, and return it."""
        return _run(self.arecv, td, device=device)

    async def aclose(self) -> None:
        """Close the pipe, in a coroutine."""
        if self._closed:
            return
        self._closed = True
        try:
            if inspect.isawaitable(closing := self._endpoint.close()):
                await closing
        finally:
            self._stop_listening()

    def close(self) -> None:
        """Close the pipe, and wait until it is closed."""
        if not self._closed:
            _run(self.aclose)

    def _stop_listening(self) -> None:
        if self._listener is not None:
            self._listener.close()

    def _abort(self) -> None:
        if not self._closed:
            self._closed = True
            with contextlib.suppress(Exception):
                self._endpoint.abort()
            self._stop_listening()

    def __del__(self) -> None:
        self._abort()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        try:
            return await self.arecv()
        except RuntimeError:
            raise StopAsyncIteration from None
