"""How the edition marks and profiles of an entry and its parts add up for one case."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypedDict

from .editions import series
from .model import Marked


class Marks(TypedDict):
    """The fields of a `Case`."""

    profile: str
    from_edition: str | None
    until_edition: str | None
    standard_from: str | None


def marks_of(*chains: Sequence[Marked]) -> Marks:
    """A chain goes from a part to what holds it, such as a promise and its entry.

    In a chain the first to give a profile decides. A case is `standard` where all its chains say
    so, and is in the editions that all their members are in.
    """
    deciding = [next((m for m in c if m.profile or m.standard_from), c[0]) for c in chains]
    profile = next((m.profile for m in deciding if m.profile and m.profile != "standard"), None)
    members = [member for chain in chains for member in chain]
    lasts = filter(None, (member.until_edition for member in members))
    return Marks(
        profile=profile or "standard",
        from_edition=_latest(member.from_edition for member in members),
        until_edition=min(lasts, key=series, default=None),
        standard_from=None if profile else _latest(member.standard_from for member in deciding),
    )


def _latest(editions: Iterable[str | None]) -> str | None:
    return max(filter(None, editions), key=series, default=None)
