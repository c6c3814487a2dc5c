"""Runs a script in a process of its own. However it ends, that is its result."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..backends.target import Target
from ..model.errors import CannotRun
from ..running.process import START_TIMEOUT

_KEPT = 100_000  # Bytes of output.
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]+")


@dataclass(frozen=True)
class Attempt:
    label: str
    shown: str
    compared: str  # What was shown, less addresses, and a digest of any output past the limit.


class _Output:
    """Drains a pipe, and keeps its start and its end."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._start = self._end = b""
        self._size = 0
        self.digest = hashlib.sha256()
        self.reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        self.reader.start()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                room = _KEPT - len(self._start)
                self._start += chunk[:room]
                self._end = (self._end + chunk[room:])[-_KEPT // 50 :]
                self._size += len(chunk)
                self.digest.update(chunk[room:])

    def text(self) -> str:
        cut = self._size > len(self._start) + len(self._end)
        gap = b"\n[output left out]\n" if cut else b""
        return (self._start + gap + self._end).decode(errors="backslashreplace")


def attempt(target: Target, name: str, source: str, timeout: float) -> Attempt:
    folder = Path(tempfile.mkdtemp(dir=target.scratch))
    (folder / "source").write_text(source, "utf-8", "surrogateescape")
    child = "tensordict_conformance.snippets.child"
    process = subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", child, target.name, name, str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**target.environment, "PYTHONIOENCODING": "utf-8"},
        start_new_session=True,
    )
    assert process.stdout
    output = _Output(process.stdout)
    started = folder / "version"
    try:
        deadline = time.monotonic() + START_TIMEOUT
        while not started.exists() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        ending = _ending(process.wait(timeout))
    except subprocess.TimeoutExpired:
        ending = f"[still running after {timeout:g} s]"
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    output.reader.join(2)
    text = output.text().removesuffix("\n")
    if not started.exists():
        raise CannotRun(f"the backend {target.name!r} fails to import:\n{text or ending}")
    version = started.read_text()
    label = target.name if version in target.name else f"{target.name} ({version})"
    shown = "\n".join(filter(None, [text, ending])) or "[no output]"
    return Attempt(label, shown, _ADDRESS.sub("", shown) + output.digest.hexdigest())


def _ending(status: int) -> str:
    if status < 0:
        return f"[crashed: {signal.strsignal(-status)}]"
    return f"[exit status {status}]" if status else ""
