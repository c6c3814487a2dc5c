"""A failure in few words, the same on every machine: what the compact form keeps of it."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from .saved import Outcome

LIMIT = 200
_LEAD = 40  # Characters kept before the place where two long texts first differ.
_FRAME = re.compile(r"\n  (\S+|<check \w+>):(\d+): (.*)")
_PATH = re.compile(r"(?<![\w.])/[\w.+-]+/[\w./+-]+")
_ADDRESS = re.compile(r"0x[0-9a-f]{6,}")
# An error that is known for one without its frames, and says something of its own.
_TELLING = re.compile(r"(?!AssertionError$).*(Error|Exception|Warning)\b", re.MULTILINE)


def shortened(outcome: Outcome) -> Outcome:
    """Without output, paths and addresses, and with each text cut to `LIMIT` characters."""
    expected, actual = outcome.expected.strip(), _portable(outcome.actual)
    shared = len(os.path.commonprefix([expected, actual]))  # noqa: RUF071  These are no paths.
    if max(len(expected), len(actual)) > LIMIT and shared > LIMIT // 2:
        expected, actual = (f"...{text[shared - _LEAD :]}" for text in (expected, actual))
    reason = f"{outcome.known_reason}\n" if outcome.status == "xfail" else ""
    return replace(
        outcome,
        source=_cut(outcome.source.strip()),
        expected=_cut(expected),
        actual=_cut(actual),
        message=reason + _cut(_portable(outcome.own_message)),
        output="",
        frame="",
    )


def _portable(text: str) -> str:
    frames, text = _FRAME.findall(text), _FRAME.sub("", text).strip()
    if frames and not _TELLING.match(text):
        file, line, code = frames[-1]
        place = "<check 0>" if file.startswith("<check") else os.path.basename(file)
        text += f"\n  {place}:{line}: {code}"
    return _ADDRESS.sub("0x...", _PATH.sub("PATH", text))


def _cut(text: str) -> str:
    return text if len(text) <= LIMIT else f"{text[: LIMIT - 3]}..."
