"""The changes between two backends, as text: one line for each entry, or in full."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from tensordict_spec import Case

from ..model.usage import Place
from .changes import DIRECTIONS, EFFECTS, Change, Effect
from .saved import HOLDS, Outcome, Results
from .terminal import labelled

Locate = Callable[[Change], list[Place]]

HEADINGS: dict[Effect, str] = {
    "value": "Gives another value",
    "unknown": "Changes (a results file does not say how)",
    "raises": "Now raises",
    "raised": "Used to raise",
    "signature": "Has another signature",
    "warning": "Warns differently",
}
_LINES_SHOWN = 3


def summary(found: Sequence[Change], locate: Locate) -> Iterator[tuple[str, str]]:
    """Lines with their styles. An entry stands once, under the gravest of its effects."""
    entries: dict[str, list[Change]] = {}
    for change in sorted(found, key=_gravity):
        if change.direction not in ("dropped", "added"):
            entries.setdefault(change.entry, []).append(change)
    width = min(36, max(map(len, entries), default=0))
    for effect in EFFECTS:
        section = [group for group in entries.values() if group[0].effect == effect]
        if section:
            yield f"\n{HEADINGS[effect]}", "bold"
        for group in sorted(section, key=lambda group: (not _breaks(group), group[0].entry)):
            # The promise that an entry's line names is one that broke, if any did.
            lead = min(group, key=lambda change: change.direction != "broken")
            kinds = "" if "dense" in lead.kinds else ",".join(lead.kinds)
            what = f"{lead.direction} {lead.promise.partition('::')[2]}" + f"[{kinds}]" * bool(
                kinds
            )
            what += f" ({HEADINGS[lead.effect].partition(' (')[0].lower()})" * (
                lead.effect != effect
            )
            what += f" +{len(group) - 1}" * (len(group) > 1)
            parts = [lead.entry.ljust(width), _briefly(locate(lead)), what]
            yield "  " + "  ".join(filter(None, parts)), "red" if _breaks(group) else ""


def support(found: Sequence[Change], old: Results, new: Results) -> Iterator[str]:
    """A whole kind may come or go, with thousands of cases and one reason."""
    counts = Counter(
        (change.direction, outcome.message)
        for change in found
        for pair in change.pairs
        for outcome in pair
        if outcome.status == "unsupported"
    )
    for (direction, reason), count in counts.items():
        side = old if direction == "added" else new
        yield f"{direction.upper()} {count} cases. {side.label}: {reason}"


def details(found: Sequence[Change], cases: Mapping[str, Case], locate: Locate) -> str:
    blocks = []
    for change in sorted(found, key=lambda change: (change.entry, _gravity(change))):
        if change.direction == "added":
            continue
        before, after = change.pairs[0]
        kinds = f" [{', '.join(change.kinds)}]" if change.kinds else ""
        parts = {
            "promise": _promise(cases[before.id]) if before.id in cases else "",
            "used at": "\n".join(dict.fromkeys(map(spelled, locate(change)))),
            "check": change.failure.source,
            "expected": change.failure.expected,
            "old": _seen(before),
            "new": _seen(after),
        }
        blocks.append(f"{change.direction.upper()} {change.promise}{kinds}\n{labelled(parts)}")
    return "\n\n".join(blocks)


def spelled(place: Place) -> str:
    at = f"{place.file}:{place.line}" if place.line else place.file
    return f"{at} via {place.via}" if place.via else at


def _briefly(places: list[Place]) -> str:
    """The first place, with further lines of its file, and how many others there are."""
    if not places:
        return ""
    first = places[0]
    sure = [place for place in places if place.doubtful == first.doubtful]
    lines = list(dict.fromkeys((place.file, place.line) for place in sure))
    named = [line for file, line in lines if file == first.file][: 1 if first.via else _LINES_SHOWN]
    text = spelled(first) + "".join(f",{line}" for line in named[1:])
    return text + f" (+{len(lines) - len(named)})" * (len(lines) > len(named))


def _gravity(change: Change) -> tuple[int, int]:
    return EFFECTS.index(change.effect), DIRECTIONS.index(change.direction)


def _breaks(group: list[Change]) -> bool:
    return any(change.direction == "broken" for change in group)


def _promise(case: Case) -> str:
    if case.type not in ("raises", "warns"):
        return case.text
    verb = "Raises" if case.type == "raises" else "Warns with"
    return f"{verb} {' and '.join(case.classes)} when: {case.text}"


def _seen(outcome: Outcome) -> str:
    said = outcome.actual or outcome.message
    if outcome.status in HOLDS:
        return "holds"
    return f"{outcome.status}: {said}" if said else outcome.status
