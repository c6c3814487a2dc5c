"""The editions of the spec. Each describes one release series of upstream."""

from __future__ import annotations

import re

# Oldest first, each with the release that it is checked against.
RELEASES = {"0.15": "0.15.7", "0.16": "0.16.2"}
EDITIONS = tuple(RELEASES)


def checked(edition: str) -> str:
    """Raises `ValueError` unless that is an edition."""
    if edition not in EDITIONS:
        raise ValueError(f"unknown edition {edition!r}: give one of {', '.join(EDITIONS)}")
    return edition


def series(version: str) -> tuple[int, ...]:
    """The first two numbers of a version or an edition, or nothing if it has none."""
    found = re.match(r"v?(\d{1,9})\.(\d{1,9})", version)
    return tuple(map(int, found.groups())) if found else ()


def edition_of(version: str) -> str | None:
    """The edition for a version in upstream's numbering, or None if it is later than them all."""
    return next((edition for edition in EDITIONS if series(version) <= series(edition)), None)
