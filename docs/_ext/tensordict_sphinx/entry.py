"""The page of one entry."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from inspect import Parameter

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import Case, Entry, signatures, tags
from tensordict_spec.cross import CHAPTER
from tensordict_spec.model import Example, Item, Promise, Signal, Versioned

from . import blocks, links, outcomes, situations
from .blocks import joined, note, paragraph, section, tag
from .site import MOST_INLINE, Site, full_name

HEADINGS = {
    "examples": "Examples",
    "clauses": "Behaviour",
    "raises": "Raises",
    "warns": "Warns",
    "laws": "Laws",
}
_ROLES = {"value": "data"}
_STARS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
_DASH = " \N{EN DASH} "


class EntryPage:
    """The parts of one entry's page. `parse` turns reStructuredText into nodes."""

    def __init__(
        self,
        site: Site,
        entry: Entry,
        env: BuildEnvironment,
        parse: Callable[[str], list[nodes.Node]],
    ) -> None:
        self.site, self.entry, self.env, self.parse = site, entry, env, parse
        self.cases = site.cases[entry.name]

    def render(self) -> Iterator[nodes.Node]:
        entry = self.entry
        links.register(self.env, entry.name, "")
        if entry.type != "chapter":
            yield from self._signature(indexed=bool(entry.paths))
            self._index_aliases()
        lead = self._summary()
        lead["ids"] += [f"{entry.name}::signature"] if entry.paths else []
        yield lead
        yield from self._description()
        yield from self._facts()
        for heading, content in self._interface():
            yield section(heading, content)
        for name, heading in HEADINGS.items():
            if items := getattr(entry, name):
                yield section(heading, *[self._item(key, item) for key, item in items.items()])
        if samples := list(situations.sample_note(self.site, entry)):
            yield section("In unusual situations", *samples)
        if entry.name == CHAPTER:
            yield from situations.chapter_sections(self.site)
        yield from self._members()
        if pages := self.site.tutorials.get(entry.name):
            yield section(
                "Tutorials that use it", blocks.bullets([links.to_page(p)] for p in pages)
            )
        yield section("See also", *self._related())

    def as_member(self, attribute: str) -> Iterator[nodes.Node]:
        """The entry on the page of its class, with a link in place of the checks."""
        entry = self.entry
        heading = self._signature(indexed=False, name=attribute)
        body = next(heading[-1].findall(addnodes.desc_content))
        body += [self._summary(), *self._description()]
        for label, content in self._interface():
            body += [nodes.rubric("", label), content]
        for name, label in HEADINGS.items():
            if not (items := getattr(entry, name)):
                continue
            body += nodes.rubric("", label)
            if name == "examples":
                for key, item in items.items():
                    body += [self._sentence(key, item), blocks.html(blocks.code_html(item.code))]
            else:
                body += blocks.bullets(self._sentence(*pair).children for pair in items.items())
        body += note("Checks and results: ", links.link(self.site, entry.name, entry.name))
        yield from heading

    def _prose(self, text: str) -> list[nodes.Node]:
        return blocks.prose(self.site, text)

    def _signature(self, indexed: bool, name: str | None = None) -> list[nodes.Node]:
        """The Python domain's heading, which also puts the name into the inventory."""
        entry = self.entry
        signature = " ".join((entry.signature or "").split())
        options = "   :no-contents-entry:\n" + ("" if indexed else "   :no-index:\n")
        role = _ROLES.get(entry.type, entry.type)
        heading = self.parse(f".. py:{role}:: {name or full_name(entry)}{signature}\n{options}")
        if entry.returns and entry.type in ("method", "function"):
            line = next(heading[-1].findall(addnodes.desc_signature))
            line += addnodes.desc_returns("", "", *self._prose(entry.returns.type))
        return heading

    def _index_aliases(self) -> None:
        """Other sites may link to `tensordict.TensorDict.set` as well as to the base's method."""
        entry, domain = self.entry, self.env.domains.python_domain
        for path in self.site.aliases.get(entry.name, ()):
            domain.note_object(path, _ROLES.get(entry.type, entry.type), full_name(entry), True)

    def _summary(self) -> nodes.paragraph:
        entry = self.entry
        lead = paragraph(*self._prose(entry.summary), classes=["spec-summary"])
        lead += self._versions(entry, None)
        return lead

    def _description(self) -> Iterator[nodes.Node]:
        for text in filter(None, (self.entry.description or "").split("\n\n")):
            yield paragraph(*self._prose(text))
        for label, text in tags.announced(self.site.spec, self.entry.name):
            yield paragraph(tag(label, "announced"), " ", *self._prose(text))
        if any(outcomes.never_ran_on_gpu(self.site, cases) for cases in self.cases.values()):
            text = 'What is marked "never run on a GPU" below has a check that has yet to run. See '
            yield nodes.caution("", paragraph(text, links.to_page("limits"), "."))

    def _facts(self) -> Iterator[nodes.Node]:
        site, entry = self.site, self.entry
        cases = site.cases_in(entry.name)
        kinds = {case.kind for case in cases}
        # Upstream answers to the standard profile alone.
        judged = [case for case in cases if case.profile == "standard"] or cases
        facts: dict[str, list[nodes.Node]] = {
            "Bases": joined(links.link(site, base) for base in entry.bases),
            "Also at": joined(nodes.literal("", path) for path in entry.imports),
            "Checked on": joined(
                links.to_label(f"kinds:{kind}", kind) for kind in site.spec.kinds if kind in kinds
            ),
            "Backends": [blocks.html(outcomes.chips_html(site, judged))] if site.matrix else [],
        }
        lines = [note(nodes.strong("", f"{k}: "), *value) for k, value in facts.items() if value]
        yield from [blocks.unsearched(*lines)] if lines else []

    def _interface(self) -> Iterator[tuple[str, nodes.Node]]:
        if self.entry.params:
            yield "Parameters", self._parameters()
        if returns := self.entry.returns:
            type = nodes.inline(
                "", "", *blocks.annotation(self.site, returns.type), classes=["name"]
            )
            yield "Returns", paragraph(type, _DASH, *self._prose(returns.text))

    def _parameters(self) -> nodes.definition_list:
        slots = {slot.name: slot for slot in signatures.parse(self.entry.signature or "()")}
        listing = nodes.definition_list(classes=["spec-params"])
        for name, param in self.entry.params.items():
            slot = slots.get(name)
            stars = _STARS.get(slot.kind.name, "") if slot else ""
            term = nodes.term("", "", nodes.strong("", stars + name), nodes.Text(": "))
            term += blocks.annotation(self.site, param.type)
            if slot and slot.default not in (None, "..."):
                term += nodes.Text(f" = {slot.default}")
            if slot and slot.kind == Parameter.KEYWORD_ONLY:
                term += tag("keyword only", "version")
            meaning = paragraph(*self._prose(param.text), *self._versions(param, self.entry.added))
            listing += nodes.definition_list_item("", term, nodes.definition("", meaning))
        return listing

    def _versions(self, holder: Versioned, implied: str | None) -> list[nodes.Node]:
        found: list[nodes.Node] = []
        if holder.added and holder.added != implied:
            found.append(tag(tags.added_tag(holder.added, self.site.spec.measured), "version"))
        for sort, label, change in tags.notes(holder):
            found += [tag(label, sort), nodes.Text(" "), *self._prose(change.text)]
        return found

    def _sentence(self, key: str, item: Item) -> nodes.paragraph:
        sentence = paragraph(*self._prose(item.text))
        if isinstance(item, Signal):
            classes = joined((nodes.strong("", name) for name in item.type), " and ")
            sentence[:0] = [*classes, nodes.Text(_DASH)]
        sentence += [tag(text, "profile") for text in tags.edition_tags(item, self.entry)]
        if isinstance(item, Promise):
            sentence += self._versions(item, self.entry.added)
        if outcomes.never_ran_on_gpu(self.site, self.cases.get(f"{self.entry.name}::{key}", [])):
            sentence += tag("never run on a GPU", "unrun")
        return sentence

    def _item(self, key: str, item: Item) -> nodes.container:
        """A promise or an example. Its id, and that of each of its cases, is an anchor."""
        target = f"{self.entry.name}::{key}"
        cases = self.cases.get(target, [])
        anchors = dict.fromkeys([target, *(case.id for case in cases)])
        box = nodes.container(ids=list(anchors), classes=["spec-item"])
        links.register(self.env, target, target)
        sentence = self._sentence(key, item)
        sentence += nodes.reference("", "¶", refid=target, classes=["headerlink"])
        box += sentence
        if isinstance(item, Example):
            box["classes"].append("spec-example")
            box += blocks.html(blocks.code_html(item.code))
        elif item.untestable:
            box += note("Not checked: ", *self._prose(item.untestable))
        if cases:
            box += blocks.unsearched(blocks.html(self._check(cases)), *self._deviations(target))
        return box

    def _check(self, cases: list[Case]) -> str:
        case = cases[0]
        facts = {
            "Case": [case.id.partition("[")[0]],
            "Kinds": [each.kind for each in cases if each.kind],
            "Needs": [n for n in case.requirements if all(n in c.requirements for c in cases)],
            "Ranks": [str(case.ranks)] if case.ranks > 1 else [],
            "The message mentions": [repr(text) for text in case.mentions],
        }
        line = " ".join(f"{label}: {', '.join(found)}." for label, found in facts.items() if found)
        code = "" if case.type == "example" else "".join(blocks.check_html(case))
        return (
            f"<details><summary>Check {outcomes.chips_html(self.site, cases)}</summary>{code}"
            f"{blocks.note_html(line)}{outcomes.details_html(self.site, cases)}</details>"
        )

    def _deviations(self, target: str) -> Iterator[nodes.Node]:
        for deviation, cases in self.site.deviating.get(target, {}).items():
            kinds = ", ".join(case.kind for case in cases if case.kind)
            verb = "deviate" if len(deviation.releases) > 1 else "deviates"
            text = f"Upstream {' and '.join(deviation.releases)} {verb}" + (
                kinds and f" on {kinds}"
            )
            label = f"deviation:{self.site.deviations[deviation][0].id}"
            yield note(links.to_label(label, text), ". ", *self._prose(deviation.reason))

    def _members(self) -> Iterator[nodes.Node]:
        site, name = self.site, self.entry.name
        found = {"Members": site.members(name), "Inherited members": site.inherited(name)}
        for heading, members in found.items():
            content: list[nodes.Node] = []
            if len(members) > MOST_INLINE:
                content.append(blocks.summaries(site, members.values(), short=True))
            else:
                for attribute, member in members.items():
                    content += EntryPage(site, member, self.env, self.parse).as_member(attribute)
            if content:
                yield section(heading, blocks.unsearched(*content))

    def _related(self) -> Iterator[nodes.Node]:
        site, name = self.site, self.entry.name
        owner = name.rpartition(".")[0]
        targets = dict.fromkeys([*self.entry.see, *([owner] if owner in site.spec.entries else [])])
        if targets:
            yield paragraph(*joined(links.link(site, target) for target in targets))
        if links.torch_url(name):
            yield paragraph("For tensors: ", links.to_torch(name), " in torch's documentation.")
        line = paragraph("Topic: ", links.to_topic(site, site.spec.origins[name].topic), ".")
        if owner == "TensorDictBase":
            line += [nodes.Text(" For the other methods, see "), links.to_page("reference/methods")]
            line += nodes.Text(".")
        yield blocks.unsearched(line)
