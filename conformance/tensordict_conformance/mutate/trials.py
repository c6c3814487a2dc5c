"""The runner's side: run an entry's cases as they are, and then under each fault."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tensordict_spec import Case, Entry

from ..model.results import Result
from ..running.lane import Watcher
from .plan import VARIED_FAULTS, Mutant

_WATCHER = "tensordict_conformance.mutate.worker.watcher:watch"


@dataclass(frozen=True)
class Finding:
    mutant: Mutant
    verdict: str
    case: str = ""  # The one that caught the fault, or in which it shows.


@dataclass(frozen=True)
class Seen:
    """One run of a case. The lists have an item for each rank, and mutants go by number."""

    status: str
    traces: list[list[str]]
    applying: set[int]
    possible: set[int]


class Trials:
    """One entry, and what its cases do without a fault."""

    def __init__(
        self,
        watch: Callable[[Case, Watcher], tuple[Result, list[Any]]],
        entry: Entry,
        mutants: list[Mutant],
        cases: list[Case],
    ) -> None:
        self._watch, self._entry, self._mutants = watch, entry, mutants
        self._usual: dict[str, Seen] = {}
        self._exercising: dict[int, list[Case]] = defaultdict(list)
        self.unusable: dict[str, str] = {}
        for case in cases:
            seen = self._run(case, mutants, "survey")
            if seen.status != "pass":
                self.unusable[case.id] = seen.status
            elif any(seen.traces):
                self._usual[case.id] = seen
                for number in seen.applying:
                    self._exercising[number].append(case)
        self._cases = [case for case in cases if case.id in self._usual]

    def findings(self) -> list[Finding]:
        """A verdict on each fault that makes sense for the entry."""
        return [
            self._judge(mutant, self._exercising[number])
            if number in self._exercising
            else self._judge_unexercised(mutant)
            for number, mutant in enumerate(self._mutants)
            if not self._usual
            or any(number in seen.applying | seen.possible for seen in self._usual.values())
        ]

    def _judge(self, mutant: Mutant, cases: list[Case]) -> Finding:
        shown_by = ""
        for case in cases:
            faulty, usual = self._run(case, [mutant], "plant"), self._usual[case.id]
            if faulty.status == "pass" and (shown_by or faulty.traces == usual.traces):
                continue
            # A run without the fault tells what fails, or varies, for some other reason.
            again = self._run(case, [], "survey")
            if again.status != "pass":
                continue
            for rank in zip(usual.traces, again.traces, faulty.traces):
                if any(a == b != c for a, b, c in zip(*rank)):
                    shown_by = case.id
            if faulty.status != "pass":
                unseen = "aborted" if faulty.status in ("crash", "timeout") else "caught-unseen"
                return Finding(mutant, "caught" if shown_by else unseen, case.id)
        return Finding(mutant, "survived" if shown_by else "no-effect", shown_by)

    def _judge_unexercised(self, mutant: Mutant) -> Finding:
        """A fault that would act on a richer input changes behaviour, and no case can notice."""
        if mutant.fault in VARIED_FAULTS:
            for case in self._cases:
                # A varied call may fail, for which other ranks would wait and a law would search.
                is_quick = case.ranks == 1 and case.type != "law"
                if is_quick and self._run(case, [mutant], "vary").applying:
                    return Finding(mutant, "survived", case.id)
        return Finding(mutant, "unexercised")

    def _run(self, case: Case, mutants: list[Mutant], mode: str) -> Seen:
        request = {
            "paths": self._entry.paths or [self._entry.name],
            "is_class": self._entry.type == "class",
            "signature": self._entry.signature or "()",
            "mutants": [vars(mutant) for mutant in mutants],
            "mode": mode,
        }
        result, replies = self._watch(case, (_WATCHER, request))
        ranks = [reply or defaultdict(list) for reply in replies]
        return Seen(
            result.status,
            [rank["traces"] for rank in ranks],
            {number for rank in ranks for number in rank["applying"]},
            {number for rank in ranks for number in rank["possible"]},
        )
