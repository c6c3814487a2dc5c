"""The findings of a run, each with the one case that stands for it."""

from __future__ import annotations

from dataclasses import dataclass

from tensordict_spec import Case

from ...model.results import Run
from .failures import failures_in
from .grouping import Finding, by_cause


@dataclass(frozen=True)
class Example:
    case: Case
    finding: Finding


def examples_of(run: Run) -> list[Example]:
    """One for each likely cause of what fails the run."""
    cases = {case.id: case for case, _ in run.results}
    failures = [f for f in failures_in(run.results) if f.reason or f.status != "xfail"]
    return [Example(_simplest(found, cases), found) for found in by_cause(failures, run.tried)]


def _simplest(finding: Finding, cases: dict[str, Case]) -> Case:
    """The case with the least code, among those that show the commonest symptom."""
    symptom = finding.symptom
    typical = [cases[failure.id] for failure in finding.failures if failure.headline == symptom]
    return min(typical, key=lambda case: len(case.given) + len(case.code))
