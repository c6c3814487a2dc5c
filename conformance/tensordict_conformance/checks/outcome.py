"""How a check reports that it did not pass."""

from __future__ import annotations

import sys
import traceback
from pathlib import Path
from typing import Any

_LIMIT = 4000
_HARNESS = str(Path(__file__).parent)


class Stop(BaseException):
    """Ends a case with a status. It is no `Exception`, so code under test cannot swallow it."""

    def __init__(self, status: str, message: str = "", **details: str) -> None:
        super().__init__(message)
        self.reply: dict[str, Any] = {"status": status} | {
            key: _shorten(text) for key, text in {"message": message, **details}.items()
        }


def _shorten(text: str) -> str:
    return text if len(text) <= _LIMIT else f"{text[: _LIMIT // 2]}\n...\n{text[-_LIMIT // 2 :]}"


def describe(error: BaseException) -> str:
    """The error with its last frames, less the harness's own."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if _HARNESS not in f.filename]
    places = [f"  {frame.filename}:{frame.lineno}: {frame.line}\n" for frame in frames[-4:]]
    return "".join([*traceback.format_exception_only(error), *places]).rstrip()


def backend_frame(error: BaseException) -> str:
    """The innermost frame of the error that is the backend's, as `file:function`, or nothing."""
    root = Path(sys.modules["tensordict"].__file__ or "").parent
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if (file := Path(frame.f_code.co_filename)).is_relative_to(root):
            return f"{file.relative_to(root).as_posix()}:{frame.f_code.co_name}"
    return ""
