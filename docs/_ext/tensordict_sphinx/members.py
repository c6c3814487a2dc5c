"""The members of a class that has too many to show in full, sorted by task."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from docutils import nodes

from tensordict_spec import Entry

from . import blocks, links
from .site import Site


def by_task(site: Site, members: dict[str, Entry]) -> Iterator[nodes.Node]:
    """A section for each topic. A member that says when to use it gets its summary as well."""
    topics: dict[str, list[Entry]] = defaultdict(list, {topic: [] for topic in site.spec.topics})
    for member in members.values():
        topics[site.spec.origins[member.name].topic].append(member)
    tasks = {site.topic_title(topic): entries for topic, entries in topics.items() if entries}
    index = (nodes.reference("", task, refid=nodes.make_id(task)) for task in tasks)
    yield blocks.unsearched(blocks.paragraph(*index, classes=["spec-tasks"]))
    for task, entries in tasks.items():
        content: list[nodes.Node] = []
        if everyday := [entry for entry in entries if entry.usage]:
            content.append(blocks.summaries(site, everyday, short=True))
        if others := [entry for entry in entries if not entry.usage]:
            names = (links.link(site, e.name, e.name.rpartition(".")[2]) for e in others)
            listed = ["Also: " if everyday else "", *blocks.joined(names, " ")]
            content.append(blocks.paragraph(*listed, classes=["spec-names"]))
        section = blocks.section(task, blocks.unsearched(*content))
        section["classes"].append("no-search")
        yield section
