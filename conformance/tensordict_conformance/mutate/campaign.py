"""Puts each entry on trial, and adds up the verdicts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tensordict_spec import Spec

from ..running.runner import Runner, needs_more_workers
from .plan import cases_for, left_out, mutants_of
from .trials import Finding, Trials

FORMAT = 1
VERDICTS = ("caught", "survived", "caught-unseen", "no-effect", "unexercised", "aborted")
_ENTRIES_PER_WORKER = 10


@dataclass
class Campaign:
    """The verdicts so far, and all that was left out on the way."""

    entries: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    unusable_cases: dict[str, str] = field(default_factory=dict)

    @property
    def counts(self) -> Counter[str]:
        return Counter(finding.verdict for finding in self.findings)

    @property
    def score(self) -> float | None:
        """The percentage caught of the faults that were seen to change behaviour."""
        changing = self.counts["caught"] + self.counts["survived"]
        return 100 * self.counts["caught"] / changing if changing else None

    def measure(
        self, runner: Runner, spec: Spec, names: Sequence[str], on_entry: Callable[[], None]
    ) -> None:
        self.left_out = {name: reason for name in names if (reason := left_out(spec, name))}
        self.entries = [name for name in names if name not in self.left_out]
        declines, version = runner.target.backend.declines, runner.identity().version
        cases = {
            name: [case for case in cases_for(spec, name) if not declines(case, version)]
            for name in self.entries
        }
        found: dict[str, list[Finding]] = {}

        def measure_entry(name: str, lane: int) -> None:
            watch = partial(runner.watch, lane=lane)
            trials = Trials(watch, spec.entries[name], mutants_of(spec, name), cases[name])
            self.unusable_cases.update(trials.unusable)
            found[name] = trials.findings()
            on_entry()

        def is_ranked(name: str) -> bool:
            return any(map(needs_more_workers, cases[name]))

        runner.spread(self.entries, measure_entry, is_ranked, _ENTRIES_PER_WORKER)
        self.findings = [finding for name in self.entries for finding in found[name]]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "score": self.score,
            "counts": {verdict: self.counts[verdict] for verdict in VERDICTS},
            "entries": self.entries,
            "left_out": self.left_out,
            "unusable_cases": dict(sorted(self.unusable_cases.items())),
            "faults": [
                {"id": f.mutant.id, **vars(f.mutant), "verdict": f.verdict, "case": f.case or None}
                for f in self.findings
            ],
        }
