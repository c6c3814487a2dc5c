"""The spec that this build renders, and where its pages lie."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from sphinx.config import Config

from tensordict_spec import Entry, Spec, load

FOLDER = "reference/generated"


@dataclass(frozen=True)
class Site:
    spec: Spec

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(name.lower() for name in self.spec.entries)

    def document(self, name: str) -> str:
        """The Sphinx name of an entry's page."""
        entry = self.spec.entries[name]
        # `tensorclass` and `TensorClass` must not share a file on a case-blind file system.
        clashes = self._spellings[name.lower()] > 1 and entry.type != "class"
        return f"{FOLDER}/{full_name(entry)}{f'-{entry.type}' if clashes else ''}"

    @cached_property
    def topics(self) -> dict[str, list[Entry]]:
        """The entries of each topic that has any, in the vocabulary's order."""
        found: dict[str, list[Entry]] = {topic: [] for topic in self.spec.topics}
        for name, entry in self.spec.entries.items():
            found.setdefault(self.spec.origins[name].topic, []).append(entry)
        return {topic: entries for topic, entries in found.items() if entries}

    def topic_title(self, topic: str) -> str:
        return self.spec.topics[topic].title if topic in self.spec.topics else topic


def full_name(entry: Entry) -> str:
    return entry.paths[0] if entry.paths else entry.name


def title(entry: Entry) -> str:
    return entry.title or entry.name


@cache
def _load(paths: tuple[str, ...]) -> Site:
    return Site(load(paths))


def site_of(config: Config) -> Site:
    return _load(tuple(map(str, config.tdspec_paths)))
