"""The runner's side: hand each entry to the worker, and add up the verdicts."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tensordict_spec import Spec

from ..errors import CannotRun
from ..runner import Runner
from .plan import Mutant, cases_for, left_out, mutants_of

FORMAT = 1
VERDICTS = ("caught", "survived", "caught-unseen", "no-effect", "unexercised", "aborted")
_TRIALS = "tensordict_conformance.mutate.trials"


@dataclass(frozen=True)
class Finding:
    mutant: Mutant
    verdict: str
    case: str = ""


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

    def measure(self, runner: Runner, spec: Spec, name: str) -> None:
        if reason := left_out(spec, name):
            self.left_out[name] = reason
            return
        entry, mutants = spec.entries[name], mutants_of(spec, name)
        declines, version = runner.target.backend.declines, runner.identity().version
        cases = [case for case in cases_for(spec, name) if not declines(case, version)]
        request = {
            "scratch": str(runner.target.scratch),
            "paths": entry.paths or [name],
            "is_class": entry.type == "class",
            "signature": entry.signature,
            "cases": [vars(case) for case in cases],
            "mutants": [vars(mutant) for mutant in mutants],
        }
        self.entries.append(name)
        begun = False
        for number, mutant in enumerate(mutants):
            try:
                if not begun:
                    self.unusable_cases |= runner.ask(f"{_TRIALS}:begin", request)
                    begun = True
                found = Finding(mutant, **runner.ask(f"{_TRIALS}:judge", number))
            except CannotRun:  # The worker crashed or hung, and the next request starts another.
                if not begun:
                    self.findings += [Finding(rest, "aborted") for rest in mutants[number:]]
                    return
                found, begun = Finding(mutant, "aborted"), False
            if found.verdict != "inapplicable":
                self.findings.append(found)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "score": self.score,
            "counts": {verdict: self.counts[verdict] for verdict in VERDICTS},
            "entries": self.entries,
            "left_out": self.left_out,
            "unusable_cases": self.unusable_cases,
            "faults": [
                {"id": f.mutant.id, **vars(f.mutant), "verdict": f.verdict, "case": f.case or None}
                for f in self.findings
            ],
        }
