"""What differs between the editions, and what upstream has announced for later releases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from docutils import nodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import EDITIONS, Entry
from tensordict_spec.editions import series
from tensordict_spec.marks import marks_of
from tensordict_spec.model import Item, Promise, Signal, Versioned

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
    subjects: dict[str, dict[str, list[nodes.Node]]] = defaultdict(lambda: defaultdict(list))
    for entry in site.entries.values():
        for target, label, holder in _holders(entry):
            for note in holder.announced:
                subjects[note.version][note.text].append(links.link(site, target, label))
    for version in sorted(subjects, key=series):
        rows = [[joined(of), blocks.prose(site, text)] for text, of in subjects[version].items()]
        yield section(f"Announced for {version}", blocks.table(rows))


def _holders(entry: Entry) -> Iterator[tuple[str, str | None, Versioned]]:
    yield entry.name, None, entry
    for name, param in entry.params.items():
        yield entry.name, f"{entry.name}({name})", param
    for _, key, item in entry.items():
        if isinstance(item, Promise):
            yield f"{entry.name}::{key}", None, item
