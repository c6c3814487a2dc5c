"""Redis servers for the checks, on free loopback ports. Nothing that they hold is kept."""

import atexit
import contextlib
import functools
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any

_DEFAULT_PORT = 6379
_READY = {False: "ready to accept connections", True: "sentinel id is"}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextlib.contextmanager
def redis_server(
    *options: str, port: int | None = None, sentinel: bool = False
) -> Iterator[dict[str, Any]]:
    """The `host` and `port` of a new server, which takes `options` and ends with the block."""
    refuse_default_port()
    wanted = port
    for _ in range(5):  # Another process may take the port first.
        port = wanted or free_port()
        # A Sentinel needs a file in which to keep its state, and has its own word for being ready.
        mode, ready = ["--sentinel"] if sentinel else ["--save", ""], _READY[sentinel]
        command = ["--bind", "127.0.0.1", "--port", str(port), *mode]
        with (
            tempfile.TemporaryDirectory() as folder,
            tempfile.NamedTemporaryFile(dir=folder, suffix=".conf") as settings,
            subprocess.Popen(
                ["redis-server", settings.name, *command, "--dir", folder, *options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            ) as server,
        ):
            try:
                # The server's own word, since an answer on that port could be a stranger's.
                log = ""
                for line in server.stdout or ():
                    log += line
                    if ready in line.lower():
                        yield {"host": "127.0.0.1", "port": port}
                        return
            finally:
                server.kill()
    raise RuntimeError(f"redis-server does not start:\n{log}")


def redis_address() -> dict[str, Any]:
    """The `host` and `port` of the one server that lasts as long as this process."""
    return dict(_lasting_server())


@functools.cache
def _lasting_server() -> dict[str, Any]:
    # A worker does not run exit handlers. The runner ends its whole process group.
    stack = contextlib.ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(redis_server())


@functools.cache
def refuse_default_port() -> None:
    """Keep a backend that falls back on the default address away from a user's own server."""
    connect = socket.socket.connect

    def guarded(self: socket.socket, address: Any) -> None:
        if isinstance(address, tuple) and address[1] == _DEFAULT_PORT:
            raise RuntimeError(f"A check may not connect to {address}. Pass redis_address().")
        connect(self, address)

    socket.socket.connect = guarded  # type: ignore[method-assign, assignment]
