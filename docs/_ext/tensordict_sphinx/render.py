"""From the spec's model to docutils nodes. Spec text is never parsed as markup by Sphinx."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from docutils import nodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import Case, Entry, cases_of, markup, signatures
from tensordict_spec.model import Example, Item, Promise, Signal, Versioned

from . import links
from .site import Site

HEADINGS = {
    "clauses": "Behaviour",
    "raises": "Raises",
    "warns": "Warns",
    "laws": "Laws",
    "examples": "Examples",
}


def prose(site: Site, text: str) -> list[nodes.Node]:
    pieces: list[nodes.Node] = []
    for style, content in markup.spans(text):
        if style == "reference":
            pieces.append(links.link(site, content))
        else:
            pieces.append(nodes.literal("", content) if style == "code" else nodes.Text(content))
    return pieces


def paragraph(*children: nodes.Node | str, classes: Sequence[str] = ()) -> nodes.paragraph:
    parts = [nodes.Text(child) if isinstance(child, str) else child for child in children]
    return nodes.paragraph("", "", *parts, classes=list(classes))


def joined(items: Iterable[nodes.Node], separator: str = ", ") -> list[nodes.Node]:
    return [part for item in items for part in (nodes.Text(separator), item)][1:]


def section(heading: str, *children: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title("", heading), *children, ids=[nodes.make_id(heading)])


def code(source: str) -> nodes.literal_block:
    language = "pycon" if source.lstrip().startswith(">>>") else "python"
    return nodes.literal_block(source, source, language=language, force=True)


def table(rows: Sequence[Sequence[Sequence[nodes.Node]]]) -> nodes.table:
    group = nodes.tgroup("", *[nodes.colspec(colwidth=1) for _ in rows[0]], cols=len(rows[0]))
    cells = [[nodes.entry("", paragraph(*cell)) for cell in row] for row in rows]
    group += nodes.tbody("", *[nodes.row("", *row) for row in cells])
    return nodes.table("", group, classes=["colwidths-auto", "spec-table"])


def summaries(site: Site, entries: Iterable[Entry], short: bool = False) -> nodes.table:
    """A table that links each entry and gives its summary."""
    return table(
        [
            [
                [links.link(site, e.name, e.name.rpartition(".")[2] if short else None)],
                prose(site, e.summary),
            ]
            for e in entries
        ]
    )


def _tag(text: str, style: str) -> nodes.inline:
    return nodes.inline("", text, classes=["spec-tag", f"spec-{style}"])


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


class EntryPage:
    """The parts of one entry's page."""

    def __init__(self, site: Site, entry: Entry, env: BuildEnvironment) -> None:
        self.site, self.entry, self.env = site, entry, env
        self.cases: dict[str, list[Case]] = defaultdict(list)
        for case in cases_of(site.spec, [entry.name]):
            self.cases[case.id.partition("[")[0]].append(case)

    def _prose(self, text: str) -> list[nodes.Node]:
        return prose(self.site, text)

    def introduction(self) -> Iterator[nodes.Node]:
        entry = self.entry
        lead = paragraph(
            *self._prose(entry.summary), *self._versions(entry), classes=["spec-summary"]
        )
        lead["ids"] += [f"{entry.name}::signature"] if entry.paths else []
        links.register(self.env, entry.name, "")
        yield lead
        for text in filter(None, (entry.description or "").split("\n\n")):
            yield paragraph(*self._prose(text))
        if entry.bases:
            yield paragraph("Bases: ", *joined(links.link(self.site, base) for base in entry.bases))
        if entry.imports:
            yield paragraph(
                "Also at ", *joined(nodes.literal("", path) for path in entry.imports), "."
            )

    def sections(self) -> Iterator[nodes.section]:
        entry = self.entry
        if entry.params:
            yield section("Parameters", self._parameters())
        if entry.returns:
            kind = nodes.emphasis("", "", *self._prose(entry.returns.type))
            yield section(
                "Returns", paragraph(kind, " \N{EN DASH} ", *self._prose(entry.returns.text))
            )
        for name, heading in HEADINGS.items():
            if items := getattr(entry, name):
                yield section(heading, *[self._item(key, item) for key, item in items.items()])
        if entry.type == "class":
            spec = self.site.spec
            found = {
                "Members": spec.members(entry.name),
                "Inherited members": spec.inherited(entry.name),
            }
            for heading, members in found.items():
                if members:
                    ordered = [
                        members[key] for key in sorted(members, key=lambda k: (k[0] == "_", k))
                    ]
                    yield section(heading, summaries(self.site, ordered, short=True))
        yield section("See also", *self._related())

    def _parameters(self) -> nodes.definition_list:
        slots = {slot.name: slot for slot in signatures.parse(self.entry.signature or "()")}
        listing = nodes.definition_list(classes=["spec-params"])
        for name, param in self.entry.params.items():
            slot = slots.get(name)
            stars = (
                {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(slot.kind.name, "") if slot else ""
            )
            term = nodes.term("", "", nodes.strong("", stars + name), nodes.Text(" "))
            term += nodes.emphasis("", "", *self._prose(param.type))
            if slot and slot.default not in (None, "..."):
                term += [nodes.Text(", default "), nodes.literal("", slot.default)]
            meaning = nodes.definition(
                "", paragraph(*self._prose(param.text), *self._versions(param))
            )
            listing += nodes.definition_list_item("", term, meaning)
        return listing

    def _versions(self, holder: Versioned) -> list[nodes.Node]:
        tags: list[nodes.Node] = [_tag(f"since {holder.added}", "version")] if holder.added else []
        notes = [("changed in", note) for note in holder.changed]
        for label, note in notes + (
            [("deprecated in", holder.deprecated)] if holder.deprecated else []
        ):
            tags += [
                _tag(f"{label} {note.version}", "version"),
                nodes.Text(" "),
                *self._prose(note.text),
            ]
        return tags

    def _item(self, key: str, item: Item) -> nodes.container:
        """A promise or an example. Its id, and that of each of its cases, is an anchor."""
        target = f"{self.entry.name}::{key}"
        cases = self.cases[target]
        anchors = dict.fromkeys([target, *(case.id for case in cases)])
        box = nodes.container(ids=list(anchors), classes=["spec-item"])
        links.register(self.env, target, target)
        sentence = paragraph(*self._prose(item.text))
        if isinstance(item, Signal):
            classes = joined((nodes.strong("", name) for name in item.type), " and ")
            sentence[:0] = [*classes, nodes.Text(" \N{EN DASH} ")]
        if (profile := item.profile or self.entry.profile or "standard") != "standard":
            sentence += _tag(profile, "profile")
        if isinstance(item, Promise):
            sentence += self._versions(item)
        sentence += nodes.reference("", "¶", refid=target, classes=["headerlink"])
        box += sentence
        if isinstance(item, Example):
            box += code(item.code)
        elif item.untestable:
            box += paragraph("Not checked: ", *self._prose(item.untestable), classes=["spec-note"])
        elif cases:
            box += [
                _html("<details><summary>Check</summary>"),
                *self._check(cases),
                _html("</details>"),
            ]
        return box

    def _check(self, cases: list[Case]) -> Iterator[nodes.Node]:
        case = cases[0]
        parts = {
            "Given": case.given,
            "": case.code,
            "While this goes through": case.control,
            "Then": case.after,
        }
        for label, source in parts.items():
            if source:
                yield from [paragraph(label, classes=["spec-note"])] if label else []
                yield code(source)
        facts = {
            "Kinds": [each.kind for each in cases if each.kind],
            "Needs": [
                need for need in case.requirements if all(need in c.requirements for c in cases)
            ],
            "Ranks": [str(case.ranks)] if case.ranks > 1 else [],
            "The message mentions": [repr(text) for text in case.mentions],
        }
        line = " ".join(
            f"{label}: {', '.join(values)}." for label, values in facts.items() if values
        )
        yield paragraph(
            nodes.literal("", case.id.partition("[")[0]), f" {line}", classes=["spec-note"]
        )

    def _related(self) -> Iterator[nodes.Node]:
        spec, name = self.site.spec, self.entry.name
        owner = name.rpartition(".")[0]
        targets = [*self.entry.see, *([owner] if owner in spec.entries else [])]
        if targets:
            yield paragraph(
                *joined(links.link(self.site, target) for target in dict.fromkeys(targets))
            )
        topic = spec.origins[name].topic
        yield paragraph("Topic: ", links.topic_link(self.site, topic))
