"""What a program uses, and where."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Place:
    """A line of the user's program."""

    doubtful: bool  # Nothing shows that the value there is the API's. Such places sort last.
    file: str
    line: int
    via: str = ""  # The line of a library that made the call on its behalf.
    kind: str = ""  # Of the container in a traced call.


@dataclass
class Usage:
    # By entry, or by a dotted name from outside the API such as `torch.vmap`.
    places: dict[str, set[Place]] = field(default_factory=dict)
    # Entries that are imported, and so must exist whether or not they are called.
    imported: dict[str, set[Place]] = field(default_factory=dict)
    # The kinds to assume at a place that names none.
    kinds: set[str] = field(default_factory=set)
    # What the reader of a report must know about its reach.
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, places: Iterable[Place]) -> None:
        if places := set(places):
            self.places.setdefault(name, set()).update(places)
