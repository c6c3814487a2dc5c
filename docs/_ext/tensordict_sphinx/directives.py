"""The directives that the generated stubs and the manual use."""

from __future__ import annotations

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from tensordict_spec import Entry

from . import render
from .site import full_name, site_of

_ROLES = {"value": "data"}


class EntryDirective(SphinxDirective):
    """`.. tdspec-entry:: NAME` renders an entry."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site = site_of(self.config)
        entry = site.spec.entries[self.arguments[0]]
        page = render.EntryPage(site, entry, self.env)
        return [*self._signature(entry), *page.introduction(), *page.sections()]

    def _signature(self, entry: Entry) -> list[nodes.Node]:
        """The Python domain's heading, which also puts the name into the inventory."""
        if entry.type == "chapter":
            return []
        signature = " ".join((entry.signature or "").split())
        options = "   :no-contents-entry:\n" + ("" if entry.paths else "   :no-index:\n")
        role = _ROLES.get(entry.type, entry.type)
        return self.parse_text_to_nodes(f".. py:{role}:: {full_name(entry)}{signature}\n{options}")


class TopicDirective(SphinxDirective):
    """`.. tdspec-topic:: NAME` lists a topic's chapters and entries."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site, name = site_of(self.config), self.arguments[0]
        topic = site.spec.topics.get(name)
        content: list[nodes.Node] = (
            [render.paragraph(*render.prose(site, topic.text))] if topic else []
        )
        groups: dict[str, list[Entry]] = {
            heading: []
            for heading in (
                "Chapters",
                "Classes",
                "Methods",
                "Functions and values",
                "Members",
                "In torch",
            )
        }
        for entry in sorted(site.topics[name], key=lambda e: e.name.replace(".__", ".~").lower()):
            groups[_group(entry, entry.name.rpartition(".")[0] in site.spec.entries)].append(entry)
        for heading, entries in groups.items():
            if entries:
                content.append(render.section(heading, render.summaries(site, entries)))
        return content


def _group(entry: Entry, is_member: bool) -> str:
    if entry.type in ("chapter", "class"):
        return "Chapters" if entry.type == "chapter" else "Classes"
    if entry.name.startswith("TensorDictBase."):
        return "Methods"
    if entry.name.startswith("torch."):
        return "In torch"
    return "Members" if is_member else "Functions and values"


class VocabularyDirective(SphinxDirective):
    """`.. tdspec-vocabulary:: kinds`, `traits` or `requirements` tabulates them."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site, field = site_of(self.config), self.arguments[0]
        rows = []
        for name, document in getattr(site.spec, field).items():
            text = render.prose(site, document.text)
            if field == "traits":
                without = [kind for kind in site.spec.kinds if not site.spec.has_trait(kind, name)]
                text += [nodes.Text(f" Not on: {', '.join(without)}.")] if without else []
            rows.append([[nodes.literal("", name)], text])
        return [render.table(rows)]
