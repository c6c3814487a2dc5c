"""What this build renders, and where its pages lie."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from tensordict_conformance import CannotRun
from tensordict_conformance.backends.known import read_deviations
from tensordict_conformance.backends.upstream import Upstream
from tensordict_conformance.reports import Results, read_matrix
from tensordict_spec import Case, Entry, Spec, SpecError, cases_of, load
from tensordict_spec.editions import RELEASES, series

FOLDER = "reference/generated"
# A class's page shows its members in full up to this many, and lists them beyond.
MOST_INLINE = 30


class Deviation(NamedTuple):
    reason: str
    releases: tuple[str, ...]


@dataclass
class Site:
    spec: Spec
    chosen: list[str]  # The topics to render, or none for all.
    matrix: list[Results]
    tutorials: dict[str, list[str]] = field(default_factory=dict)  # By entry.

    @cached_property
    def topics(self) -> dict[str, list[Entry]]:
        """The entries of each rendered topic that has any, in the vocabulary's order."""
        found: dict[str, list[Entry]] = {topic: [] for topic in self.spec.topics}
        for name, entry in self.spec.entries.items():
            found.setdefault(self.spec.origins[name].topic, []).append(entry)
        chosen = self.chosen or found
        return {topic: entries for topic, entries in found.items() if entries and topic in chosen}

    @cached_property
    def documents(self) -> dict[str, str]:
        """The Sphinx name of each rendered entry's page."""
        spellings = Counter(name.lower() for name in self.spec.entries)
        found = {}
        for entry in (entry for entries in self.topics.values() for entry in entries):
            # `tensorclass` and `TensorClass` must not share a file on a case-blind file system.
            clashes = spellings[entry.name.lower()] > 1 and entry.type != "class"
            found[entry.name] = f"{FOLDER}/{full_name(entry)}{f'-{entry.type}' if clashes else ''}"
        return found

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The entry that each page is about."""
        return {page: self.spec.entries[name] for name, page in self.documents.items()}

    @cached_property
    def cases(self) -> dict[str, dict[str, list[Case]]]:
        """For each entry, the cases of each `ENTRY::ID`."""
        found: dict[str, dict[str, list[Case]]] = {name: {} for name in self.spec.entries}
        for case in cases_of(self.spec):
            found[case.entry].setdefault(promise_of(case), []).append(case)
        return found

    def cases_in(self, name: str) -> list[Case]:
        return [case for cases in self.cases[name].values() for case in cases]

    @cached_property
    def paths(self) -> dict[str, str]:
        """The entry behind each dotted path, those of inherited members included."""
        entries = self.spec.entries
        found = {path: name for name, entry in entries.items() for path in entry.paths}
        for name, entry in entries.items():
            if entry.type == "class":
                for attribute, member in (self.inherited(name) | self.members(name)).items():
                    for path in entry.paths:
                        found.setdefault(f"{path}.{attribute}", member.name)
        return found

    @cached_property
    def aliases(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path, name in self.paths.items():
            if path != full_name(self.spec.entries[name]):
                found[name].append(path)
        return found

    def members(self, name: str) -> dict[str, Entry]:
        return _in_order(self.spec.members(name)) if self.spec.entries[name].type == "class" else {}

    def inherited(self, name: str) -> dict[str, Entry]:
        return _in_order(self.spec.inherited(name))

    def inline(self, name: str) -> list[Entry]:
        """The members that a class's page shows in full."""
        groups = (self.members(name), self.inherited(name))
        return [entry for group in groups if len(group) <= MOST_INLINE for entry in group.values()]

    @cached_property
    def deviations(self) -> dict[Deviation, list[Case]]:
        """The rendered cases that upstream is known to fail, with the newest release's reason."""
        cases = {case.id: case for name in self.spec.entries for case in self.cases_in(name)}
        known: dict[str, Deviation] = {}
        for release in RELEASES.values():
            path = Upstream().deviations(release)
            # Crossed cases have no place on an entry's page. A run checks their ids.
            reasons = read_deviations(path, lambda id: id in cases or "@" in id) if path else {}
            for id, reason in reasons.items():
                known[id] = Deviation(
                    reason, (*(known[id].releases if id in known else ()), release)
                )
        found = defaultdict(list)
        for id, deviation in known.items():
            if id in cases and cases[id].entry in self.documents:
                found[deviation].append(cases[id])
        # The first case stands for the rest, so it is the one that is easiest to run.
        for listed in found.values():
            listed.sort(key=lambda case: (case.ranks, len(case.requirements)))
        return found

    @cached_property
    def deviating(self) -> dict[str, dict[Deviation, list[Case]]]:
        """The same for each `ENTRY::ID`."""
        found: dict[str, dict[Deviation, list[Case]]] = {}
        for deviation, cases in self.deviations.items():
            for case in cases:
                found.setdefault(promise_of(case), {}).setdefault(deviation, []).append(case)
        return found

    def topic_title(self, topic: str) -> str:
        return self.spec.topics[topic].title if topic in self.spec.topics else topic


def _in_order(members: dict[str, Entry]) -> dict[str, Entry]:
    return {key: members[key] for key in sorted(members, key=lambda key: (key[0] == "_", key))}


def promise_of(case: Case) -> str:
    return case.id.partition("[")[0]


def full_name(entry: Entry) -> str:
    return entry.paths[0] if entry.paths else entry.name


def title(entry: Entry) -> str:
    return entry.title or entry.name


# Sphinx pickles its environment, so the site is kept beside it.
_sites: dict[Path, Site] = {}


def open_site(app: Sphinx) -> None:
    config, source = app.config, Path(app.srcdir)
    try:
        spec = load(source / path for path in config.tdspec_paths)
        matrix = _for_readers(read_matrix(source / config.tdspec_matrix))
        site = Site(spec, config.tdspec_topics, matrix)
        site.deviations  # noqa: B018  A faulty list stops the build here, with its file and line.
    except (SpecError, CannotRun) as error:
        raise ConfigError(str(error)) from None
    if unknown := set(site.chosen) - site.topics.keys():
        topics = ", ".join(sorted({origin.topic for origin in spec.origins.values()}))
        raise ConfigError(f"tdspec_topics: {', '.join(sorted(unknown))} is not one of {topics}")
    _sites[source] = site


def _for_readers(matrix: list[Results]) -> list[Results]:
    """The reference, which is the default; upstream, newest first; then the other backends."""
    newest = sorted(matrix, key=lambda results: series(results.backend.version), reverse=True)
    return sorted(
        newest, key=lambda r: (r.backend.name != "reference", r.backend.package != "tensordict")
    )


def site_at(source: Path) -> Site:
    return _sites[Path(source)]
