"""The cases that each backend has failed in this folder, and has not passed since."""

from __future__ import annotations

import contextlib
import json
import re
import zlib
from pathlib import Path

from .errors import CannotRun
from .results import FORMAT, WRONG, Run

FOLDER = Path(".tdspec", "last-failed")


def last_failed(backend: str, peer: str | None, device: str | None) -> set[str]:
    path = _path(backend, peer, device)
    try:
        content = json.loads(path.read_bytes())
        if content["format"] == FORMAT:
            return set(content["cases"])
    except (FileNotFoundError, NotADirectoryError):
        return set()
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise CannotRun(f"{path} is damaged or of an unknown version; a full run writes it anew")


def remember_failures(run: Run) -> None:
    """Update the record. A run in a folder that it cannot write to goes without one."""
    path = _path(run.backend, run.peer, run.device)
    failed: set[str] = set()
    with contextlib.suppress(CannotRun):
        failed = last_failed(run.backend, run.peer, run.device)
    for case, result in run.results:
        if result.status in WRONG:
            failed.add(case.id)
        elif result.status != "skipped":
            failed.discard(case.id)
    with contextlib.suppress(OSError):
        if failed:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"format": FORMAT, "cases": sorted(failed)}, indent=1))
        else:
            path.unlink(missing_ok=True)


def _path(*names: str | None) -> Path:
    name = "+".join(filter(None, names))
    stem = re.sub(r"[^\w.]+", "-", name)[-60:]
    return FOLDER / f"{stem}-{zlib.crc32(ascii(name).encode()):08x}.json"
