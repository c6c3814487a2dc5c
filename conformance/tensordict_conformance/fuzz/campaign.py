"""The runner's side: run programs on both backends, sort the disagreements, and shrink them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from tensordict_spec import Case

from ..checks.sequences.catalog import Call, all_helpers, published, published_calls
from ..model.errors import CannotRun
from ..running.runner import Runner
from .compare import Disagreement, compare
from .explanations import Explanation
from .model import CONTAINERS, Step

_LENGTH = 12
_PROGRAMS_PER_CALL = 100


@dataclass
class Findings:
    operations: int = 0
    programs: int = 0
    # By the verdict and the reason of the explanation.
    explained: Counter[tuple[str, str]] = field(default_factory=Counter)
    unexplained: dict[tuple[str, str, str], list[Disagreement]] = field(default_factory=dict)


class Campaign:
    """Programs are drawn on the first backend, since arguments depend on the state so far."""

    def __init__(
        self, runners: Sequence[Runner], explanations: Sequence[Sequence[Explanation]]
    ) -> None:
        self._runners = runners
        self._explanations = explanations
        offered = [runner.target.backend.kinds for runner in runners]
        self._kinds = [k for k in CONTAINERS if all(o is None or k in o for o in offered)]
        self._fixtures = all_helpers(published(), "filled", "like", "lazy", "record")
        self._samples = [call.id for call in published_calls() if self._is_shared(call)]

    def _is_shared(self, call: Call) -> bool:
        """Whether the sample is one that both backends must run alike."""
        case = Case(call.id, call.entry.name, "crossed")
        is_standard = (call.sample.profile or call.entry.profile or "standard") == "standard"
        is_repeated = call.sample.light and call.entry.name.startswith("torch.")
        return (
            is_standard
            and not is_repeated
            and not call.name.startswith(("complex", "uint"))  # Few later calls take these.
            and call.topic not in ("storage", "conversion")
            and not any(
                r.target.backend.declines(case, r.identity().version) for r in self._runners
            )
        )

    def run(self, seed: int, operations: int) -> Findings:
        findings = Findings()
        while findings.operations < operations:
            count = min(_PROGRAMS_PER_CALL, 1 + (operations - findings.operations) // _LENGTH)
            seeds = [f"{seed}/{findings.programs + number}" for number in range(count)]
            drawn = self._ask(
                0, "execute:generate", self._fixtures, seeds, _LENGTH, self._kinds, self._samples
            )
            replayed = self._replay(1, [steps for steps, _ in drawn])
            compared = [compare(steps, one, two) for (steps, one), two in zip(drawn, replayed)]
            findings.programs += count
            findings.operations += sum(done for done, _ in compared)
            for found in self._refereed([d for _, some in compared for d in some]):
                if explanation := self._explain(found):
                    findings.explained[explanation.verdict, explanation.reason] += 1
                else:
                    findings.unexplained.setdefault(found.group, []).append(found)
            if findings.programs >= _PROGRAMS_PER_CALL and not findings.operations:
                if findings.unexplained:
                    break
                raise CannotRun("neither backend can build a tensordict")
        return findings

    def shrink(self, found: Disagreement) -> Disagreement:
        """Drop steps for as long as the same disagreement stays, and stays unexplained."""
        while True:
            steps = found.steps
            # The step just before the last is often the only one that matters.
            spans = [(n, len(steps) - kept) for kept in (1, 2) for n in range(1, len(steps) - kept)]
            spans += [(n, n + 1) for n in range(1, len(steps) - 1)]
            programs = [steps[:start] + steps[stop:] for start, stop in dict.fromkeys(spans)]
            with ThreadPoolExecutor(2) as threads:
                runs = [threads.submit(self._replay, n, programs) for n in (0, 1)]
            again = [
                d
                for run in zip(programs, runs[0].result(), runs[1].result())
                for d in compare(*run)[1]
                if d.group == found.group
            ]
            if not (again := [d for d in self._refereed(again) if not self._explain(d)]):
                return found
            found = min(again, key=lambda d: len(d.steps))

    def _replay(self, side: int, programs: list[list[Step]]) -> Any:
        return self._ask(side, "execute:replay", self._fixtures, programs)

    def _refereed(self, found: list[Disagreement]) -> list[Disagreement]:
        open_ = [d for d in found if "referee" in d.step]
        disputes = [(d.step, d.before, d.outcomes) for d in open_]
        for disagreement, verdict in zip(open_, self._ask(0, "referee:verdicts", disputes)):
            disagreement.like_torch = verdict
        return found

    def _explain(self, found: Disagreement) -> Explanation | None:
        known = ((side, e) for side, some in enumerate(self._explanations) for e in some)
        return next((e for side, e in known if e.matches(found, side)), None)

    def _ask(self, side: int, function: str, *arguments: Any) -> Any:
        return self._runners[side].ask(f"{__package__}.worker.{function}", *arguments)
