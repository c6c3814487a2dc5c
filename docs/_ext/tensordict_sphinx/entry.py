"""The page of one entry."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from inspect import Parameter

from docutils import nodes
from markupsafe import Markup
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from tensordict_spec import Case, Entry, signatures, tags
from tensordict_spec.cross import CHAPTER
from tensordict_spec.model import Example, Item, Promise, Signal, Versioned

from . import blocks, examples, links, members, outcomes, pictures, situations
from .blocks import joined, note, paragraph, section, tag
from .elements import element
from .site import MOST_INLINE, Site, full_name, promise_of

HEADINGS = {"clauses": "Behaviour", "raises": "Raises", "warns": "Warns", "laws": "Laws"}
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
        site, entry = self.site, self.entry
        shown = [each.name for each in (entry, *site.inline(entry.name))]
        links.register(self.env, entry.name, "")
        if entry.type != "chapter":
            yield from self._signature(indexed=bool(entry.paths))
            self._index_aliases()
        yield from self._introduction()
        yield from self._facts()
        yield from outcomes.chooser(site, shown)
        if entry.usage:
            yield section("When to use it", *self._paragraphs(entry.usage))
        # One example comes early, and the others do not stand between it and the parameters.
        boxes = [self._item(key, item) for key, item in entry.examples.items()]
        interface = [section(heading, content) for heading, content in self._interface()]
        early = 1 if entry.params else len(boxes)
        yield from [section("Examples", *boxes[:early])] if boxes else []
        yield from interface
        yield from [section("More examples", *boxes[early:])] if boxes[early:] else []
        if max(len(site.members(entry.name)), len(site.inherited(entry.name))) > MOST_INLINE:
            everything = site.members(entry.name) | site.inherited(entry.name)
            yield section("Members by task", *members.by_task(site, everything))
        for name, heading in HEADINGS.items():
            if items := getattr(entry, name):
                yield section(heading, *[self._item(key, item) for key, item in items.items()])
        if entry.name == CHAPTER:
            yield from situations.chapter_sections(site)
        yield from self._members()
        if content := [
            *outcomes.compatibility(site, shown),
            *self._announced(),
            *situations.sample_note(site, entry),
        ]:
            yield section("Compatibility", *content)
        if pages := site.tutorials.get(entry.name):
            yield section(
                "Tutorials that use it", blocks.bullets([links.to_page(p)] for p in pages)
            )
        yield section("See also", *self._related())

    def as_member(self, attribute: str, folded: bool) -> Iterator[nodes.Node]:
        """The entry on the page of its class, with a link in place of the checks."""
        entry = self.entry
        heading = self._signature(indexed=False, name=attribute)
        body = next(heading[-1].findall(addnodes.desc_content))
        body += [*self._introduction()]
        body += [blocks.html("<details><summary>More</summary>")] if folded else []
        body += [*self._paragraphs(entry.usage), *self._announced()]
        for label, content in self._interface():
            body += [nodes.rubric("", label), content]
        for name, label in {"examples": "Examples", **HEADINGS}.items():
            if items := getattr(entry, name):
                body += nodes.rubric("", label)
                body += [self._item(key, item, is_own=False) for key, item in items.items()]
        body += note("Its own page has the checks: ", links.link(self.site, entry.name, entry.name))
        body += [blocks.html("</details>")] if folded else []
        yield from heading

    def _paragraphs(self, text: str | None) -> Iterator[nodes.Node]:
        for part in filter(None, (text or "").split("\n\n")):
            yield paragraph(*self._prose(part))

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

    def _introduction(self) -> Iterator[nodes.Node]:
        site, entry = self.site, self.entry
        lead = paragraph(*self._prose(entry.summary), classes=["spec-summary"])
        # That the oldest release has a name is no news.
        lead += self._versions(entry, next(iter(site.spec.measured), None))
        yield lead
        if cases := self.cases.get(f"{entry.name}::signature"):
            lead["ids"].append(cases[0].id)
            yield from outcomes.differences(site, cases)
        yield from self._paragraphs(entry.description)

    def _announced(self) -> Iterator[nodes.Node]:
        for label, text in tags.announced(self.site.spec, self.entry.name):
            yield paragraph(_explained(label, "announced"), " ", *self._prose(text))

    def _facts(self) -> Iterator[nodes.Node]:
        site, entry = self.site, self.entry
        facts: dict[str, list[nodes.Node]] = {
            "Bases": joined(links.link(site, base) for base in entry.bases),
            "Also at": joined(nodes.literal("", path) for path in entry.imports),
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
        sentence += [_explained(text, "profile") for text in tags.edition_tags(item, self.entry)]
        if isinstance(item, Promise):
            # A measured release goes with the check: a reader of an earlier one gets a note.
            is_measured = item.added in self.site.spec.measured
            sentence += self._versions(item, item.added if is_measured else self.entry.added)
        if outcomes.never_ran_on_gpu(self.site, self.cases.get(f"{self.entry.name}::{key}", [])):
            sentence += _explained("never run on a GPU", "unrun")
        return sentence

    def _item(self, key: str, item: Item, is_own: bool = True) -> nodes.container:
        """A promise or an example. Its id, and that of each of its cases, is an anchor."""
        target = f"{self.entry.name}::{key}"
        cases = self.cases.get(target, [])
        sentence = self._sentence(key, item)
        box = nodes.container("", sentence, ids=[target], classes=["spec-item"])
        if is_own:
            box["ids"] += [case.id for case in cases if case.id != target]
            links.register(self.env, target, target)
            sentence += nodes.reference("", "¶", refid=target, classes=["headerlink"])
        box.extend(outcomes.differences(self.site, cases))
        if isinstance(item, Example):
            box["classes"].append("spec-example")
            if needs := examples.needs(self.site.spec, cases[0]):
                box += paragraph(*self._prose(needs), classes=["spec-needs"])
            box += blocks.html(examples.example_html(cases[0]))
            if figures := pictures.pictures_html(self.site.spec, self.entry, key):
                box += blocks.unsearched(blocks.html(figures))
        elif item.untestable:
            box += note("Not checked: ", *self._prose(item.untestable))
        elif cases and is_own:
            box += blocks.unsearched(blocks.html(self._check(item, cases)))
        return box

    def _check(self, promise: Promise, cases: list[Case]) -> str:
        case, measured = cases[0], self.site.spec.measured
        added = promise.added if promise.added in measured else None
        facts = {
            "The message mentions": [repr(text) for text in case.mentions],
            "Kinds": [each.kind for each in cases if each.kind],
            "Needs": [n for n in case.requirements if all(n in c.requirements for c in cases)],
            "Ranks": [str(case.ranks)] if case.ranks > 1 else [],
            "Upstream": [tags.added_tag(added, measured)] if added else [],
        }
        line = "".join(f"{label}: {', '.join(found)}. " for label, found in facts.items() if found)
        command = element("code", f"tdspec run -s {promise_of(case)}")
        legend = element("a", "How to read a check", href=f"{outcomes.LEGEND}#checks")
        return element(
            "details.spec-check",
            element("summary", "Check"),
            map(Markup, blocks.check_html(case)),
            element("p.spec-note", line, "Run it with ", command, ". ", legend),
        )

    def _members(self) -> Iterator[nodes.Node]:
        site, name = self.site, self.entry.name
        found = {"Members": site.members(name), "Inherited members": site.inherited(name)}
        for heading, group in found.items():
            if 0 < len(group) <= MOST_INLINE:
                content: list[nodes.Node] = []
                for attribute, member in group.items():
                    page = EntryPage(site, member, self.env, self.parse)
                    content += page.as_member(attribute, folded=heading != "Members")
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


def _explained(text: str, style: str) -> nodes.reference:
    """A tag that leads to its meaning."""
    return nodes.reference(
        "", "", tag(text, style), refuri=f"{outcomes.LEGEND}#tags", internal=True
    )
