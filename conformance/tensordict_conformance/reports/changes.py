"""What differs between two backends, promise by promise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .saved import BROKEN, HOLDS, Outcome, Results

Direction = Literal["broken", "mended", "different", "dropped", "added"]
# What differs from one run or install to the next: frames, paths and addresses.
_INCIDENTAL = re.compile(r"^ +\S+:\d+: .*$|(?<![\w.])/[\w.-]+/[\w./-]+|0x[0-9a-f]+", re.MULTILINE)


@dataclass(frozen=True)
class Change:
    """The kinds on which one promise changed in one direction, each as (old, new)."""

    promise: str
    direction: Direction
    pairs: list[tuple[Outcome, Outcome]]


def compared(old: Results, new: Results) -> list[tuple[Outcome, Outcome]]:
    """The cases for which both have a result. A skipped case says nothing of its backend."""
    pairs = ((outcome, new.cases[id]) for id, outcome in old.cases.items() if id in new.cases)
    return [pair for pair in pairs if all(outcome.status != "skipped" for outcome in pair)]


def changes(pairs: list[tuple[Outcome, Outcome]]) -> Iterator[Change]:
    groups: dict[tuple[str, Direction], list[tuple[Outcome, Outcome]]] = {}
    for before, after in pairs:
        if direction := _direction(before, after):
            groups.setdefault((before.promise, direction), []).append((before, after))
    for (promise, direction), group in groups.items():
        yield Change(promise, direction, group)


def _direction(before: Outcome, after: Outcome) -> Direction | None:
    if (before.status in HOLDS) != (after.status in HOLDS):
        if "unsupported" in (before.status, after.status):
            return "dropped" if before.status in HOLDS else "added"
        return "broken" if before.status in HOLDS else "mended"
    if before.status in BROKEN and after.status in BROKEN and before.actual and after.actual:
        seen = {(o.source, _INCIDENTAL.sub("", o.actual).strip()) for o in (before, after)}
        return "different" if len(seen) > 1 else None
    return None
