"""The runner's side of one worker process: JSON lines over its standard streams."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from ..backends.target import Target
from ..model import network
from ..model.errors import CannotRun
from ..model.results import Identity

START_TIMEOUT = 300.0
_LOG_TAIL = 4000
_ISOLATED = {network.VARIABLE: "1", "UCX_TLS": "tcp,self", "UCX_NET_DEVICES": "lo"}


class WorkerDied(Exception):
    """The worker ended, or sent something that is not a reply."""


class WorkerProcess:
    """A process that has the backend loaded and runs one request at a time."""

    def __init__(self, target: Target, private_network: bool = False) -> None:
        self.target = target
        self.folder = Path(tempfile.mkdtemp(prefix="worker-", dir=target.scratch))
        self._identity: Identity | None = None
        self._log = self.folder / "output"
        self._log_start = 0
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        module = "tensordict_conformance.checks.worker"
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, target.name, str(self.folder)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**target.environment, **(_ISOLATED if private_network else {})},
                start_new_session=True,  # So that whatever a case starts can be ended with it.
            )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for line in stream:
                self._lines.put(line)
        self._lines.put(b"")

    def identity(self) -> Identity:
        """What the worker loaded. Waits for it to start, and raises `CannotRun` if it does not."""
        if self._identity is None:
            try:
                hello = self.receive(START_TIMEOUT) or {"error": "The import did not end."}
            except WorkerDied as death:
                hello = {"error": f"{death}\n{self.output()}"}
            if "refusal" in hello:
                raise CannotRun(hello["refusal"])
            if "error" in hello:
                name = self.target.name
                raise CannotRun(f"the backend {name!r} fails to import:\n{hello['error'].strip()}")
            self._identity = Identity(**hello)
        return self._identity

    def send(self, request: dict[str, Any]) -> None:
        assert self._process.stdin
        self._log_start = self._log.stat().st_size
        with contextlib.suppress(OSError, ValueError):  # `receive` reports the death.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, timeout: float) -> dict[str, Any] | None:
        """The next reply, or None if there is none in time."""
        deadline = time.monotonic() + timeout
        while True:
            # A child of the worker may hold the pipe open, so its end is no sure sign.
            ended = self._process.poll() is not None
            try:
                line = self._lines.get(timeout=min(timeout, 0.25))
            except queue.Empty:
                if ended:
                    raise WorkerDied(self._cause_of_death()) from None
                if time.monotonic() >= deadline:
                    return None
                continue
            if not line:
                raise WorkerDied(self._cause_of_death())
            with contextlib.suppress(ValueError):
                reply = json.loads(line)
                if isinstance(reply, dict) and "tdspec" in reply:
                    return reply["tdspec"]
            # Anything else was printed while Python started, before the worker took the stream.

    def _cause_of_death(self) -> str:
        try:
            code = self._process.wait(2)
        except subprocess.TimeoutExpired:
            return "The worker closed its connection."
        if code < 0:
            return f"The worker was ended by signal {-code} ({signal.strsignal(-code)})."
        return f"The worker exited with status {code}."

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def output(self) -> str:
        """The end of what the process wrote since the last request."""
        with self._log.open("rb") as log:
            log.seek(max(self._log_start, self._log.stat().st_size - _LOG_TAIL))
            return log.read().decode(errors="replace")

    def close(self, patience: float = 0.0) -> None:
        """End the worker and all that it started, after `patience` seconds to end by itself."""
        assert self._process.stdin
        if self._process.stdin.closed:
            return
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        if hasattr(os, "killpg"):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
