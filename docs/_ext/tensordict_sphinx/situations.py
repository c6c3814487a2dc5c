"""The relations and situations, on their chapter's page, and the samples of an entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from docutils import nodes

from tensordict_spec import Entry, tags
from tensordict_spec.cross import CHAPTER
from tensordict_spec.model import Relation, Scope, Situation

from . import blocks, links
from .blocks import joined, note, paragraph, section, tag
from .site import Site


def sample_note(site: Site, entry: Entry) -> Iterator[nodes.Node]:
    """The entry's samples, folded away. Their cases are too many to list."""
    if entry.samples and CHAPTER in site.spec.entries:
        code = "\n".join(f"{sample.call}  # {key}" for key, sample in entry.samples.items())
        link = links.link(site, CHAPTER, "unusual situations")
        lead = note("The suite also tries sample calls in ", link, ", not counted above.")
        yield blocks.unsearched(lead, _folded("The sample calls", code))


def chapter_sections(site: Site) -> Iterator[nodes.Node]:
    spec = site.spec
    rows: list[list[blocks.Cell]] = [
        [[nodes.literal("", name)], blocks.prose(site, operand.text)]
        for name, operand in spec.operands.items()
    ]
    yield section("Operands", paragraph("A sample may use these names."), blocks.table(rows))
    by_sort = sorted(spec.relations.values(), key=lambda relation: relation.sort)
    for sort, relations in groupby(by_sort, key=lambda relation: relation.sort):
        yield section(sort, *(_relation(site, relation) for relation in relations))
    used = dict.fromkeys(["scene", *(name for relation in by_sort for name in relation.uses)])
    helpers = []
    for name in used:
        fixture = spec.fixtures[name]
        helpers += [paragraph(*blocks.prose(site, fixture.text)), _folded(name, fixture.code)]
    yield section("Code that the checks share", blocks.unsearched(*helpers))


def _relation(site: Site, relation: Relation) -> nodes.container:
    box = nodes.container(ids=[relation.relation], classes=["spec-item"])
    sentence = paragraph(nodes.strong("", "", *blocks.prose(site, relation.text)))
    box += [sentence, note(*_scope(site, relation))] if _scope(site, relation) else [sentence]
    box += blocks.table(
        [
            [[nodes.literal("", name)], [*blocks.prose(site, found.text), *_scope(site, found)]]
            for name, found in relation.situations.items()
        ]
    )
    parts = [_code(name, situation) for name, situation in relation.situations.items()]
    box += blocks.unsearched(_folded("Check", "\n\n".join([relation.check, *filter(None, parts)])))
    return box


def _scope(site: Site, scope: Scope) -> list[nodes.Node]:
    """What narrows the promise."""
    parts: list[nodes.Node] = []
    lists: dict[str, Sequence[str]] = {
        "Only for the effects": scope.effects or [],
        "Only for values that are": scope.values or [],
        "Only for samples with": scope.naming,
        "Only for": scope.entries,
        "May differ in": scope.ignores,
    }
    for label, names in lists.items():
        if names:
            literals = joined(nodes.literal("", name) for name in names)
            parts += [nodes.Text(f" {label} "), *literals, nodes.Text(".")]
    for label, reasons in {" Not for ": scope.refuses, " Hardened for ": scope.hardens}.items():
        for reason, globs in reasons.items():
            parts += [nodes.Text(label), *joined(nodes.literal("", glob) for glob in globs)]
            parts += [nodes.Text(". "), *blocks.prose(site, reason)]
    return parts + [tag(text, "profile") for text in tags.edition_tags(scope)]


def _code(name: str, situation: Situation) -> str:
    parts = {
        field: getattr(situation, field) for field in ("given", "build", "through", "stand_in")
    }
    replaced = situation.given_operands | situation.operands
    parts["operands"] = "\n".join(f"{operand} = {code}" for operand, code in replaced.items())
    return "\n".join(f"# {name}: {field}\n{code}" for field, code in parts.items() if code)


def _folded(summary: str, code: str) -> nodes.raw:
    return blocks.html(f"<details><summary>{summary}</summary>{blocks.code_html(code)}</details>")
