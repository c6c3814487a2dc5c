"""Pieces of pages, as docutils nodes. Spec text is never parsed as markup by Sphinx."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonConsoleLexer, PythonLexer

from tensordict_spec import Case, Entry, markup

from . import links
from .site import Site

Cell = Sequence[nodes.Node]
_TORCH_TYPES = ("torch.Tensor", "torch.Size", "torch.device", "torch.dtype", "torch.nn.Module")
_FORMATTER = HtmlFormatter()
_SHORT_SET_UP = 2  # Lines.


def prose(site: Site, text: str) -> list[nodes.Node]:
    pieces: list[nodes.Node] = []
    for style, content in markup.spans(text):
        if style == "reference":
            pieces.append(links.link(site, content))
        elif content:
            pieces.append(nodes.literal("", content) if style == "code" else nodes.Text(content))
    return pieces


def annotation(site: Site, text: str) -> list[nodes.Node]:
    """A type, with a link on each class that has a page here or in torch's documentation."""
    if "`" in text or "[[" in text.replace("Callable[[", ""):
        return prose(site, text)
    pieces: list[nodes.Node] = []
    for word in filter(None, re.split(r"([A-Za-z_][\w.]*)", text)):
        ours = [site.spec.entries.get(name) for name in (word, f"nn.{word}")]
        if entry := next((e for e in ours if e and e.type == "class"), None):
            pieces.append(links.link(site, entry.name, word))
        elif (name := "torch." + word.removeprefix("torch.")) in _TORCH_TYPES:
            pieces.append(links.to_torch(name, word))
        else:
            pieces.append(nodes.Text(word))
    return pieces


def paragraph(*children: nodes.Node | str, classes: Sequence[str] = ()) -> nodes.paragraph:
    parts = [child if isinstance(child, nodes.Node) else nodes.Text(child) for child in children]
    return nodes.paragraph("", "", *parts, classes=list(classes))


def note(*children: nodes.Node | str) -> nodes.paragraph:
    return paragraph(*children, classes=["spec-note"])


def joined(items: Iterable[nodes.Node], separator: str = ", ") -> list[nodes.Node]:
    return [part for item in items for part in (nodes.Text(separator), item)][1:]


def section(heading: str, *children: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title("", heading), *children, ids=[nodes.make_id(heading)])


def bullets(items: Iterable[Cell]) -> nodes.bullet_list:
    return nodes.bullet_list("", *[nodes.list_item("", paragraph(*item)) for item in items])


def tag(text: str, style: str) -> nodes.inline:
    return nodes.inline("", text, classes=["spec-tag", f"spec-{style}"])


def table(rows: Sequence[Sequence[Cell]], head: Sequence[str] = ()) -> nodes.table:
    def row(cells: Sequence[Cell]) -> nodes.row:
        return nodes.row("", *[nodes.entry("", paragraph(*cell)) for cell in cells])

    group = nodes.tgroup("", *[nodes.colspec(colwidth=1) for _ in rows[0]], cols=len(rows[0]))
    if head:
        group += nodes.thead("", row([[nodes.Text(heading)] for heading in head]))
    group += nodes.tbody("", *map(row, rows))
    return nodes.table(
        "", group, classes=["colwidths-auto", "spec-figures" if head else "spec-table"]
    )


def summaries(site: Site, entries: Iterable[Entry], short: bool = False) -> nodes.table:
    """A table that links each entry and gives its summary. A search leads to the entry itself."""
    listing = table(
        [
            [
                [links.link(site, e.name, e.name.rpartition(".")[2] if short else None)],
                prose(site, e.summary),
            ]
            for e in entries
        ]
    )
    listing["classes"].append("no-search")
    return listing


def unsearched(*children: nodes.Node) -> nodes.container:
    """Text that would only blur the results of a search."""
    return nodes.container("", *children, classes=["no-search"])


def html(text: str) -> nodes.raw:
    return nodes.raw("", str(text), format="html")


@cache
def code_html(source: str) -> str:
    """Highlighted code. It has no copy button, since it does not run by itself.

    Sphinx's own blocks would drop doctest flags, and repeat shared set-up.
    """
    lexer = PythonConsoleLexer() if source.lstrip().startswith(">>>") else PythonLexer()
    return (
        f'<div class="highlight-python spec-uncopied">{highlight(source, lexer, _FORMATTER)}</div>'
    )


def note_html(text: str) -> str:
    return f'<p class="spec-note">{escape(text)}</p>'


def check_html(case: Case) -> Iterator[str]:
    """The code that a case runs: the check first, and then its set-up, folded if it is long."""
    parts = {
        {"raises": "This raises", "warns": "This warns"}.get(case.type, ""): case.code,
        "Afterwards": case.after,
        "This similar call does not": case.control,
    }
    for label, source in parts.items():
        if source:
            yield (note_html(label) if label else "") + code_html(source)
    if case.given:
        count = len(case.given.splitlines())
        label = f"Set-up, which runs first ({count} line{'s' * (count > 1)})"
        start = "<details open>" if count <= _SHORT_SET_UP else "<details>"
        yield f"{start}<summary>{label}</summary>{code_html(case.given)}</details>"
