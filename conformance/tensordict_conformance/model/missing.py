"""Cases that wait for names which the backend does not offer, and which to write first."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

_REASON = "Needs {}, which the backend does not offer."
_FOUND = re.compile(re.escape(_REASON).replace(r"\{\}", "(.*)"))


def reason_for(names: Iterable[str]) -> str:
    return _REASON.format(_spelled(name.removeprefix("TensorDictBase.") for name in names))


def next_steps(messages: Iterable[str], most: int = 8) -> list[str]:
    """Lines of advice, from the messages of a run's unsupported cases. The best comes first."""
    found = (match[1] for match in map(_FOUND.fullmatch, messages) if match)
    waiting = Counter(frozenset(re.findall("`(.+?)`", names)) for names in found)
    freed = {names: sum(n for other, n in waiting.items() if other <= names) for names in waiting}
    longest = max(2, min(map(len, freed), default=0))  # A next step is a small one.
    steps = [names for names in freed if len(names) <= longest]
    steps.sort(key=lambda names: (-waiting[names] / len(names), sorted(names)))
    return [
        f"{_spelled(names)} would let {freed[names]} more case{'s' * (freed[names] > 1)} run"
        for names in steps[:most]
    ]


def _spelled(names: Iterable[str]) -> str:
    *others, last = (f"`{name}`" for name in sorted(names))
    return f"{', '.join(others)} and {last}" if others else last
