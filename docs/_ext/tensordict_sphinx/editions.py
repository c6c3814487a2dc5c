"""What differs between the editions, and what upstream has announced for later releases."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from docutils import nodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import EDITIONS
from tensordict_spec.marks import marks_of
from tensordict_spec.model import Item, Signal

from . import blocks, links
from .blocks import Cell, joined, section
from .site import Site


def differences(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    yield from _between_editions(site)
    yield from _announced(site)


def _between_editions(site: Site) -> Iterator[nodes.Node]:
    marked = [
        (f"{entry.name}::{key}", item, marks_of([item, entry]))
        for entry in site.entries.values()
        for _, key, item in entry.items()
    ]
    for old, new in pairwise(EDITIONS):
        groups = {
            f"Withdrawn in {new}": ("until_edition", old),
            f"New in {new}": ("from_edition", new),
            f"Hardened in {old}, standard in {new}": ("standard_from", new),
        }
        for heading, (mark, edition) in groups.items():
            rows = [
                [[links.link(site, target)], _promise(site, item)]
                for target, item, marks in marked
                if marks.get(mark) == edition
            ]
            yield from [section(heading, blocks.table(rows))] if rows else []


def _promise(site: Site, item: Item) -> Cell:
    lead = f"`{' and '.join(item.type)}`: " if isinstance(item, Signal) else ""
    return blocks.prose(site, lead + item.text)


def _announced(site: Site) -> Iterator[nodes.Node]:
    for release, announcement in site.spec.announcements.items():
        rows = [
            [joined(links.link(site, name) for name in shown), blocks.prose(site, change.text)]
            for change in announcement.changes
            if (shown := [name for name in change.entries if name in site.documents])
        ]
        yield from [section(f"Announced for {release}", blocks.table(rows))] if rows else []
