"""Which failures share a cause.

Each failure has a few suspects, such as its error, or its entry with the fact that differs. The
suspect that the most failures share becomes a finding and takes them, and so on with the rest. Then
findings with one symptom are joined if they have much the same calls, or the same situations. When
in doubt it merges, so as not to inflate a count of findings.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from .failures import Failure

# A sample or a situation is a suspect as a whole once one in this many of its cases fails.
_MOSTLY = 3
# A known reason is about a situation, and not about a call, once it spans this many calls in it.
_MANY_CALLS = 3

Suspect = tuple[str, ...]


@dataclass
class Finding:
    """Failures that likely share a cause. `reason` is a known deviation's that shares it too."""

    failures: list[Failure] = field(default_factory=list)
    reason: str = ""

    @property
    def ids(self) -> list[str]:
        return [failure.id for failure in self.failures]

    @property
    def symptom(self) -> str:
        return Counter(failure.headline for failure in self.failures).most_common(1)[0][0]


def by_cause(failures: Sequence[Failure], tried: Collection[str]) -> list[Finding]:
    """The failures that have no reason yet, grouped, in their order. `tried` has each id that ran.

    Those that have a reason lend it to the findings that share their cause.
    """
    suspects = _suspects(failures, tried)
    explained = _holders((f for f in failures if f.reason), suspects)
    findings = []
    for group in _groups([f for f in failures if not f.reason], suspects):
        shared = [s for s in suspects[group[0].id] if all(s in suspects[f.id] for f in group)]
        findings.append(Finding(group, _likeliest_reason(shared, explained)))
    return findings


def by_reason(failures: Sequence[Failure], tried: Collection[str]) -> list[Finding]:
    """All the failures: a finding for each known reason, and one for each other cause."""
    known: dict[str, Finding] = {}
    for failure in failures:
        if failure.reason:
            known.setdefault(failure.reason, Finding([], failure.reason)).failures.append(failure)
    others = []
    for finding in by_cause(failures, tried):
        if finding.reason:
            known[finding.reason].failures += finding.failures
        else:
            others.append(finding)
    return [*known.values(), *others]


def _suspects(failures: Sequence[Failure], tried: Collection[str]) -> dict[str, list[Suspect]]:
    """For each id, what may explain its failure, the most telling first."""
    if not failures:
        return {}
    runs = Counter(whole for id in tried for whole in _wholes(id))
    failed = Counter(whole for failure in failures for whole in _wholes(failure.id))
    return {
        failure.id: _own_suspects(failure)
        + [
            whole
            for whole in _wholes(failure.id)
            if failure.status != "xpass" and failed[whole] * _MOSTLY >= runs[whole]
        ]
        for failure in failures
    }


def _wholes(id: str) -> list[Suspect]:
    promise, situation = re.split(r"[\[@]", id)[0], id.partition("@")[2]
    return [("promise", promise), *[("situation", situation)] * bool(situation)]


def _own_suspects(failure: Failure) -> list[Suspect]:
    if failure.status == "xpass":
        return [("mended", failure.headline)]
    if failure.error and failure.frame:
        return [("error", failure.error, failure.frame)]
    fact, place = (failure.error, "") if failure.error else failure.difference
    if not failure.situation:
        # The members of a family, such as the pointwise functions, have the same clauses.
        clause = failure.promise.partition("::")[2]
        return [("clause", failure.topic, clause, fact), ("entry", failure.call, fact)]
    found: list[Suspect] = [("call", failure.call, fact), ("situation", failure.situation, fact)]
    if place not in ("", "result", "td"):
        found.append(("situation", failure.situation, place))
    return found


def _holders(
    failures: Iterable[Failure], suspects: dict[str, list[Suspect]]
) -> dict[Suspect, dict[str, Failure]]:
    holders: dict[Suspect, dict[str, Failure]] = defaultdict(dict)
    for failure in failures:
        for suspect in suspects[failure.id]:
            holders[suspect][failure.id] = failure
    return holders


def _groups(failures: Sequence[Failure], suspects: dict[str, list[Suspect]]) -> list[list[Failure]]:
    holders, groups = _holders(failures, suspects), []
    while holders:
        groups.append(list(max(holders.values(), key=len).values()))
        for failure in groups[-1]:
            for suspect in suspects[failure.id]:
                del holders[suspect][failure.id]
                if not holders[suspect]:
                    del holders[suspect]
    position = {failure.id: number for number, failure in enumerate(failures)}
    return sorted(_joined(groups), key=lambda group: position[group[0].id])


def _joined(groups: list[list[Failure]]) -> list[list[Failure]]:
    """Each group, largest first, takes the later ones that are like it."""
    leaders: dict[Suspect, list[tuple[set[str], set[str], list[Failure]]]] = defaultdict(list)
    for group in groups:
        calls, situations = {f.call for f in group}, {f.situation for f in group} - {""}
        symptoms = Counter((f.error, f.frame) if f.error else f.difference for f in group)
        rivals = leaders[symptoms.most_common(1)[0][0]]
        for their_calls, their_situations, leader in rivals:
            if _overlap(calls, their_calls) or _overlap(situations, their_situations):
                leader += group
                break
        else:
            rivals.append((calls, situations, group))
    return [group for rivals in leaders.values() for _, _, group in rivals]


def _overlap(some: set[str], others: set[str]) -> bool:
    """Whether they have at least half of their union in common."""
    return 2 * len(some & others) >= len(some | others) > 0


def _likeliest_reason(shared: list[Suspect], explained: dict[Suspect, dict[str, Failure]]) -> str:
    # Wrong outputs in two clauses of one entry are too weak a sign to copy a reason.
    for suspect in (suspect for suspect in shared if suspect[0] != "entry"):
        votes = {(f.reason, f.call): None for f in explained.get(suspect, {}).values()}
        for reason, calls in Counter(reason for reason, _ in votes).most_common(1):
            if calls >= (_MANY_CALLS if suspect[0] == "situation" else 1):
                return reason
    return ""
