"""A loaded specification, and the questions that tools ask of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from .model import Announcement, Entry, Fixture, Kind, Operand, Relation, Requirement, Topic, Trait
from .source import Source


@dataclass(frozen=True)
class Origin:
    """Where an entry was written. A family's entries also know their member's position."""

    source: Source
    topic: str
    family: str | None = None
    position: int = 0
    members: int = 1


@dataclass
class Spec:
    """Every document of the specification, by name."""

    entries: dict[str, Entry] = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)
    topics: dict[str, Topic] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)
    requirements: dict[str, Requirement] = field(default_factory=dict)
    fixtures: dict[str, Fixture] = field(default_factory=dict)
    operands: dict[str, Operand] = field(default_factory=dict)
    relations: dict[str, Relation] = field(default_factory=dict)
    announcements: dict[str, Announcement] = field(default_factory=dict)
    places: dict[tuple[str, str], Source] = field(default_factory=dict)  # By field and name.
    measured: list[str] = field(default_factory=list)  # The releases behind the `added` tags.

    def has_trait(self, kind: str, trait: str) -> bool:
        return trait not in self.kinds[kind].lacks and kind not in self.traits[trait].without

    def probes(self, needs: Iterable[str]) -> dict[str, str]:
        """The probe of each requirement among `needs`."""
        return {name: self.requirements[name].probe for name in needs if name in self.requirements}

    def members(self, name: str) -> dict[str, Entry]:
        """The entries for a class's own members, by attribute name."""
        return {
            member.rpartition(".")[2]: entry
            for member, entry in self.entries.items()
            if member.rpartition(".")[0] == name
        }

    def inherited(self, name: str) -> dict[str, Entry]:
        """The entries for the members that a class takes from its bases, by attribute name."""
        found: dict[str, Entry] = {}
        for base in reversed(self.entries[name].bases):
            if base in self.entries:
                found |= self.inherited(base) | self.members(base)
        own = self.members(name)
        return {member: entry for member, entry in found.items() if member not in own}

    def resolves(self, reference: str) -> bool:
        """Whether `reference` is an entry, or `entry::id` of one of its promises or examples."""
        name, _, key = reference.partition("::")
        entry = self.entries.get(name)
        return entry is not None and (not key or any(key == k for _, k, _ in entry.items()))
