"""What lists many entries: topics, methods by task, chapters, the vocabulary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from docutils import nodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import Entry

from . import blocks, links, outcomes
from .blocks import joined, paragraph, prose, section
from .site import Site

_GROUPS = ("Chapters", "Classes", "Methods", "Functions and values", "Members", "In torch")


def topic(site: Site, env: BuildEnvironment, name: str) -> Iterator[nodes.Node]:
    links.register(env, f"topic:{name}", "")
    yield from _introduction(site, name)
    entries = _sorted(site.topics[name])
    for heading in _GROUPS:
        if group := [entry for entry in entries if _group(site, entry) == heading]:
            yield section(heading, blocks.summaries(site, group))


def methods(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    for name, entries in site.topics.items():
        if group := [entry for entry in _sorted(entries) if _group(site, entry) == "Methods"]:
            listing = blocks.summaries(site, group)
            yield section(site.topic_title(name), *_introduction(site, name), listing)


def chapters(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    if found := [entry for entry in site.entries.values() if entry.type == "chapter"]:
        yield blocks.summaries(site, found)


def vocabulary(site: Site, env: BuildEnvironment, field: str) -> Iterator[nodes.Node]:
    """The `kinds`, `traits` or `requirements`."""
    rows: list[list[blocks.Cell]] = []
    for name, document in getattr(site.spec, field).items():
        text = prose(site, document.text)
        if field == "traits":
            without = [kind for kind in site.spec.kinds if not site.spec.has_trait(kind, name)]
            text += [nodes.Text(f" Not on: {', '.join(without)}.")] if without else []
        links.register(env, f"{field}:{name}", anchor := f"{field}-{name}")
        rows.append([[nodes.inline("", name, ids=[anchor], classes=["name"])], text])
    yield blocks.table(rows)


def unrun(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    """The promises that need a GPU and have never had one."""
    rows: list[list[blocks.Cell]] = []
    for name in site.documents:
        promises = [
            links.link(site, target, target.partition("::")[2])
            for target, cases in site.cases[name].items()
            if outcomes.never_ran_on_gpu(site, cases)
        ]
        rows += [[[links.link(site, name)], joined(promises)]] if promises else []
    yield blocks.table(rows) if rows else paragraph("None.")


def _introduction(site: Site, name: str) -> Iterator[nodes.Node]:
    if name in site.spec.topics:
        yield paragraph(*prose(site, site.spec.topics[name].text))


def _sorted(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.name.replace(".__", ".~").lower())


def _group(site: Site, entry: Entry) -> str:
    if entry.type in ("chapter", "class"):
        return "Chapters" if entry.type == "chapter" else "Classes"
    if entry.name.startswith("TensorDictBase."):
        return "Methods"
    if entry.name.startswith("torch."):
        return "In torch"
    is_member = entry.name.rpartition(".")[0] in site.spec.entries
    return "Members" if is_member else "Functions and values"
