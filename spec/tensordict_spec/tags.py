"""The words for an item's profile, editions and releases, wherever the spec is shown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .marks import marks_of
from .model import Marked, Note, Versioned
from .spec import Spec


def edition_tags(*chain: Marked) -> list[str]:
    """For a part and what holds it. What is `standard` in every edition has none."""
    marks = marks_of(chain)
    tags = [marks["profile"]] if marks["profile"] != "standard" else []
    forms = (
        ("standard from edition {}, hardened before", marks["standard_from"]),
        ("from edition {}", marks["from_edition"]),
        ("until edition {}", marks["until_edition"]),
    )
    return tags + [form.format(edition) for form, edition in forms if edition]


def added_tag(added: str, measured: Sequence[str]) -> str:
    """A measured release tells nothing of those between it and the one measured before."""
    if added not in measured:
        return f"since {added}"
    earlier = measured[: measured.index(added)]
    return f"added after {earlier[-1]}, by {added}" if earlier else f"added by {added}"


def notes(item: Versioned) -> Iterator[tuple[str, str, Note]]:
    """Each note on a release, with its sort and its tag."""
    for note in item.changed:
        yield "changed", f"changed in {note.version}", note
    if item.deprecated:
        yield "deprecated", f"deprecated in {item.deprecated.version}", item.deprecated


def announced(spec: Spec, entry: str) -> Iterator[tuple[str, str]]:
    """Each change that upstream has announced for the entry, after its tag."""
    for release, announcement in spec.announcements.items():
        for change in announcement.changes:
            if entry in change.entries:
                yield f"announced for {release}", change.text
