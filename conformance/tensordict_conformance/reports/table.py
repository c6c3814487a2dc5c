"""Entries against backends: what every form of report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tensordict_spec import PROFILES, Case, Cross, Spec, cases_of
from tensordict_spec.editions import series

from ..model.errors import CannotRun
from .saved import Results, Verdict, verdict

ALL = "all"


class Table:
    """The rows are the entries that any of the runs touched, in the profiles that any touched.

    Each row has all its cases, so an entry of which a run left some out is not a pass. Crossed
    cases count only where they ran. The profiles are those of the columns' earliest edition.
    """

    def __init__(
        self,
        columns: Sequence[Results],
        spec: Spec,
        profiles: Sequence[str] = (),
        kinds: Sequence[str] = (),
    ) -> None:
        self.columns = columns
        self.spec = spec
        self.kinds = kinds
        self.labels = _distinct([column.label for column in columns])
        seen = {id: outcome for column in columns for id, outcome in column.cases.items()}
        names = sorted(spec.entries.keys() & {outcome.entry for outcome in seen.values()})
        known = {case.id: case for case in cases_of(spec, names)}
        cross = Cross(spec)
        for name in sorted({id.partition("::")[0] for id in seen if "@" in id}.intersection(names)):
            known |= {case.id: case for case in cross.cases(name) if case.id in seen}
        # A file may come from another release of the spec. Its own cases still count.
        foreign = [
            Case(
                id,
                found.entry,
                "",
                found.profile or "standard",
                found.topic or "other",
                kind=found.kind or None,
            )
            for id, found in seen.items()
            if id not in known
        ]
        cases = [*known.values(), *foreign]
        if unknown := set(kinds) - spec.kinds.keys():
            raise CannotRun(f"unknown kind {min(unknown)!r}: give one of {', '.join(spec.kinds)}")
        cases = [case for case in cases if not kinds or not case.kind or case.kind in kinds]
        wanted = {
            case.at(column.edition).profile
            for column in columns
            for case in cases
            if case.id in column.cases
        }
        edition = min((column.edition for column in columns), key=series)
        self._spelled = {case.id: case for case in cases}
        cases = [case.at(edition) for case in cases]
        wanted = wanted.intersection(profiles) if profiles else wanted
        if not wanted:
            raise CannotRun(f"the results have no case for {' or '.join([*profiles, *kinds])}")
        self.rows: dict[str, list[Case]] = {}
        for case in cases:
            if case.profile in wanted:
                self.rows.setdefault(case.entry, []).append(case)
        present = [*(name for name in PROFILES if name in wanted), *sorted(wanted - {*PROFILES})]
        self.views = [ALL, *present] if len(present) > 1 else present
        topics: dict[str, list[str]] = {name: [] for name in spec.topics}
        for entry, row in self.rows.items():
            topics.setdefault(row[0].topic, []).append(entry)
        self.topics = {name: entries for name, entries in topics.items() if entries}

    def title(self, topic: str) -> str:
        return self.spec.topics[topic].title if topic in self.spec.topics else topic

    def as_run(self, column: Results, case: Case) -> Case:
        """The case with the profile that it has in the column's own edition."""
        return self._spelled[case.id].at(column.edition)

    def cases(self, entry: str, view: str = ALL) -> list[Case]:
        return [case for case in self.rows[entry] if view in (ALL, case.profile)]

    def score(
        self, column: Results, view: str = ALL, entries: Iterable[str] | None = None
    ) -> Counter[Verdict]:
        """How many entries have each verdict. A method of a family weighs as much as any other."""
        rows = (self.cases(entry, view) for entry in (self.rows if entries is None else entries))
        return Counter(verdict_on(column, cases) for cases in rows if cases)


def status_on(column: Results, case: Case) -> str | None:
    return column.cases[case.id].status if case.id in column.cases else None


def verdict_on(column: Results, cases: Iterable[Case]) -> Verdict:
    return verdict(status_on(column, case) for case in cases if counts_on(column, case))


def counts_on(column: Results, case: Case) -> bool:
    """A crossed case counts only where its call was tried. Other cases judge its situation."""
    return "@" not in case.id or status_on(column, case) not in (None, "unsupported")


def _distinct(labels: list[str]) -> list[str]:
    return [
        f"{label} ({labels[: position + 1].count(label)})" if labels.count(label) > 1 else label
        for position, label in enumerate(labels)
    ]
