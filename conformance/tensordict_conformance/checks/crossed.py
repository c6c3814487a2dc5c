"""Runs a crossed case: a sample in a situation."""

from __future__ import annotations

import linecache
import zlib
from functools import lru_cache, partial
from types import CodeType
from typing import Any

from tensordict_spec import Case

from . import prelude, snapshots
from .outcome import Stop, backend_frame, describe


def set_up(case: Case, namespace: dict[str, Any]) -> None:
    namespace |= {name: getattr(snapshots, name) for name in snapshots.__all__}
    namespace |= {f"make_{kind}": partial(prelude.backend.build, kind) for kind in case.builds}
    exec(_compiled(case.given), namespace)


def run(case: Case, namespace: dict[str, Any]) -> None:
    try:
        exec(_compiled(case.code), namespace)
    except snapshots.Difference as found:
        raise Stop("fail", found.what, expected=found.expected, actual=found.actual) from None
    except snapshots.CannotBuild as error:
        cause = describe(error.__cause__ or error)
        raise Stop("unsupported", f"The situation cannot be built: {cause}") from None
    except Exception as error:
        raise Stop("fail", describe(error), frame=backend_frame(error)) from None


@lru_cache(maxsize=1024)
def _compiled(source: str) -> CodeType:
    """Many cases share each program. It has a file name, so that tracebacks can show it."""
    name = f"<check {zlib.crc32(source.encode()):x}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return compile(source, name, "exec", dont_inherit=True)
