"""What differs between two backends, promise by promise."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from tensordict_spec import Case

from ..backends.editions import OUTSIDE
from .brief import shortened
from .saved import BROKEN, HOLDS, Outcome, Results

# What became of the promise.
Direction = Literal["broken", "mended", "different", "dropped", "added"]
# What a program would notice, with the easiest to miss first.
Effect = Literal["value", "unknown", "raises", "raised", "signature", "warning"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
EFFECTS: tuple[Effect, ...] = get_args(Effect)

# What differs from one run or install to the next: frames, paths and addresses.
_INCIDENTAL = re.compile(r"^ +\S+:\d+: .*$|(?<![\w.])/[\w.-]+/[\w./-]+|0x[0-9a-f]+", re.MULTILINE)
_FRAME = re.compile(r"^  (\S+|<check \d+>):\d+: ", re.MULTILINE)
_WARNING = re.compile(r"[\w.]*Warning\b")  # A check may turn warnings into errors.
_ERROR = re.compile(r"[\w.]*(Error|Exception)\b")


@dataclass(frozen=True)
class Change:
    """The kinds on which one promise changed in one way, each as (old, new)."""

    promise: str
    direction: Direction
    effect: Effect
    pairs: list[tuple[Outcome, Outcome]]

    @property
    def entry(self) -> str:
        return self.promise.partition("::")[0]

    @property
    def kinds(self) -> list[str]:
        return [before.kind for before, _ in self.pairs if before.kind]

    @property
    def failure(self) -> Outcome:
        """The side that shows the difference."""
        before, after = self.pairs[0]
        return before if self.direction == "mended" else after


def compared(old: Results, new: Results) -> list[tuple[Outcome, Outcome]]:
    """The cases for which both have a result. A skipped case says nothing of its backend."""
    pairs = ((outcome, new.cases[id]) for id, outcome in old.cases.items() if id in new.cases)
    offered = ((_by_edition(before), _by_edition(after)) for before, after in pairs)
    return [pair for pair in offered if all(outcome.status != "skipped" for outcome in pair)]


def _by_edition(outcome: Outcome) -> Outcome:
    """A backend does not offer what its edition lacks."""
    is_outside = outcome.status == "skipped" and outcome.message.startswith(OUTSIDE)
    return replace(outcome, status="unsupported") if is_outside else outcome


def changes(pairs: list[tuple[Outcome, Outcome]], cases: Mapping[str, Case]) -> Iterator[Change]:
    groups: dict[tuple[str, Direction], list[tuple[Outcome, Outcome]]] = {}
    for before, after in pairs:
        if direction := _direction(before, after):
            groups.setdefault((before.promise, direction), []).append((before, after))
    for (promise, direction), group in groups.items():
        effects = {pair: _effect(*pair, cases.get(pair[0].id)) for pair in group}
        group.sort(key=lambda pair: EFFECTS.index(effects[pair]))
        yield Change(promise, direction, effects[group[0]], group)


def _direction(before: Outcome, after: Outcome) -> Direction | None:
    if (before.status in HOLDS) != (after.status in HOLDS):
        if "unsupported" in (before.status, after.status):
            return "dropped" if before.status in HOLDS else "added"
        return "broken" if before.status in HOLDS else "mended"
    if before.status in BROKEN and after.status in BROKEN and before.actual and after.actual:
        if 0 < after.line < before.line:  # A statement that held no longer does.
            return "broken"
        # Either side may come from a compact file, which has it in brief.
        pairs = ((before, after), (shortened(before), after), (before, shortened(after)))
        return None if any(_seen(one) == _seen(other) for one, other in pairs) else "different"
    return None


def _seen(outcome: Outcome) -> tuple[str, str]:
    return outcome.source, _INCIDENTAL.sub("", outcome.actual).strip()


def _effect(before: Outcome, after: Outcome, case: Case | None) -> Effect:
    if before.promise.endswith("::signature"):
        return "signature"
    # A side that fails later, or not at all, did as promised where the other failed.
    failed = [side for side in (before, after) if side.status in BROKEN]
    if not failed or not all(o.actual or o.message or o.status != "fail" for o in failed):
        return "unknown"
    first = min(failed, key=lambda side: side.line)
    is_error_promised = first.expected.startswith("Traceback") or bool(
        case and case.type == "raises" and first.source == case.code
    )
    old, new = (
        _raises(side) if side in failed and side.line == first.line else is_error_promised
        for side in (before, after)
    )
    if old is None or new is None:
        return "unknown"
    if old or new:
        return "raises" if new else "raised"
    is_about_warning = case and case.type == "warns" and not first.line
    return "warning" if is_about_warning or _WARNING.match(first.actual) else "value"


def _raises(outcome: Outcome) -> bool | None:
    """Whether a failure was an error. None if the file does not say."""
    if outcome.status in ("error", "crash", "timeout"):
        return True
    if outcome.status == "xfail" and not outcome.actual and "\n" not in outcome.message:
        return None
    said = outcome.actual or outcome.own_message or outcome.message
    # A check that compares values does so with `assert`.
    if re.search(r"^(rank \d+: \w+\. )?AssertionError", said, re.MULTILINE):
        return False
    return bool(_ERROR.match(said) or (_FRAME.search(said) and not _WARNING.match(said)))
