"""What a reader wants to know of any failure: why, what was expected, and what came instead."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tensordict_spec import Case

from ..model.results import UNEXPLAINED
from .saved import HOLDS, Outcome, Results

NOT_RECORDED = "The results file does not say. Run the case again to see."
_ERROR = re.compile(r"(?:\w+\.)*(\w*(?:Error|Exception|Warning))\b")
_SET_UP = "In the set-up: "
# For the failures that compare no output: the reason, and what was expected.
_BY_STATUS = {
    "error": ("The set-up of the check fails, so the call is not tried.", "The set-up runs."),
    "crash": ("The process dies.", "The check runs to its end."),
    "timeout": ("The check does not end in time.", "The check ends within its time limit."),
}
_BY_TYPE = {
    "signature": "The name exists, with the parameters and the bases that the spec gives.",
    "law": "The law holds for each input that is drawn.",
    "crossed": "The call does in this situation what the promise says.",
}


@dataclass(frozen=True)
class Explanation:
    reason: str
    source: str
    expected: str
    actual: str
    message: str  # What the check said besides.


def explain(
    case: Case, outcome: Outcome, results: Results, columns: Sequence[Results] = ()
) -> Explanation:
    """For a case that went wrong in `results`. Other `columns` may show which release mends it."""
    message = outcome.own_message.strip()
    if outcome.actual:
        actual = outcome.actual.rstrip() or repr(outcome.actual)
    else:
        unsaid = "No result in time." if outcome.status == "timeout" else NOT_RECORDED
        actual, message = message.removeprefix(_SET_UP) or unsaid, ""
    reason = outcome.known_reason
    if reason in ("", UNEXPLAINED):
        reason = " ".join([_symptom(case, outcome, actual), *_standing(case, results, columns)])
    expected = outcome.expected.rstrip() or _expected(case, outcome)
    return Explanation(reason, outcome.source.rstrip(), expected, actual, message)


def _expected(case: Case, outcome: Outcome) -> str:
    if outcome.status in _BY_STATUS:
        return _BY_STATUS[outcome.status][1]
    if outcome.source:  # A control, or the call of a promised warning.
        return "This call goes through."
    return _BY_TYPE.get(case.type, "The check passes.")


def _symptom(case: Case, outcome: Outcome, actual: str) -> str:
    if outcome.status in _BY_STATUS:
        return _BY_STATUS[outcome.status][0]
    if actual == NOT_RECORDED:
        return "The check fails."
    raised = found[1] if (found := _ERROR.match(actual)) else ""
    if case.type == "signature":
        return "The name is missing." if raised else "The signature is not the spec's."
    if actual in ("(no error)", "(no warning)"):
        return f"The call gives {actual.strip('()')}, where one is promised."
    if case.type in ("raises", "warns") and outcome.expected and not outcome.line:
        if [raised] == list(case.classes):
            return f"The message of the {raised} leaves out what it must mention."
        return f"The call gives {raised or 'another class'}, not {' and '.join(case.classes)}."
    if raised in ("", "AssertionError"):
        return "The result is not the promised one."
    return f"The call raises {raised}."


def _standing(case: Case, results: Results, columns: Sequence[Results]) -> list[str]:
    """Why this backend may not keep the promise."""
    later = [
        (other.label, other.cases[case.id])
        for other in columns
        if other.backend.package == results.backend.package
        and _release(other) > _release(results)
        and case.id in other.cases
    ]
    for label, outcome in later:
        if outcome.status in HOLDS:
            return [f"The promise holds in the later {label}."]
        if outcome.known_reason:
            return [f"In {label} the case is a known deviation: {outcome.known_reason}"]
    if case.at(results.edition).profile == "hardened":
        return ["This is a hardened promise, which goes beyond what upstream documents."]
    return []


def _release(results: Results) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", results.backend.version)[:3]]
