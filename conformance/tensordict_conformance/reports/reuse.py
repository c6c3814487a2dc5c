"""Saved results that stand in for running their cases again."""

from __future__ import annotations

from collections.abc import Iterable

from tensordict_spec import Case

from ..model.results import Identity, Result
from .saved import Outcome, Results

# These say more about the machine than about the backend.
NOT_KEPT = ("skipped", "timeout")


def is_from(results: Results, identity: Identity) -> bool:
    """Whether these are the results of that release alone, on the CPU, with that torch."""
    found, wanted = results.backend, (identity.package, identity.version, identity.torch)
    is_plain = not (results.device or results.peer)
    return is_plain and (found.package, found.version, found.torch) == wanted


def reusable(results: Results, cases: Iterable[Case]) -> dict[str, Result]:
    """The result of each case whose check is still the one that ran."""
    pairs = ((case, results.cases[case.id]) for case in cases if case.id in results.cases)
    return {
        case.id: unjudged(outcome)
        for case, outcome in pairs
        if outcome.checksum == case.checksum and outcome.status not in NOT_KEPT
    }


def unjudged(outcome: Outcome) -> Result:
    """The result as it was before a list of known deviations had its say."""
    if outcome.status in ("pass", "xpass"):
        return Result("pass")
    status = "fail" if outcome.status == "xfail" else outcome.status
    details = (outcome.source, outcome.line, outcome.expected, outcome.actual, outcome.output)
    return Result(status, outcome.own_message, *details, outcome.frame)
