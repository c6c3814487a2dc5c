"""The conformance matrix, and the full report that its figures link to."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from tensordict_conformance.reports import Results, html
from tensordict_conformance.reports.page_data import SiteLinks
from tensordict_conformance.reports.saved import HOLDS
from tensordict_conformance.reports.table import Table, counts_on, status_on
from tensordict_spec import PROFILES
from tensordict_spec.cross import CHAPTER

from . import blocks, links
from .blocks import Cell, paragraph, section
from .files import refresh
from .site import Site, site_at

REPORT = "report.html"
# The filters of the report that select a figure's cases.
Filters = tuple[tuple[str, str], ...]


def matrix(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    if not site.matrix:
        yield paragraph(
            "This build has no results. ", nodes.literal("", "make matrix"), " makes them."
        )
        return
    table = Table(site.matrix, site.spec)
    url = relative_uri(f"{env.docname}.html", REPORT)
    tallies = {label: _tally(table, results) for label, results in zip(table.labels, site.matrix)}

    def scores(heading: str, rows: dict[Filters, nodes.Node]) -> Iterator[nodes.Node]:
        cells = [
            [[title], *(_figure(url, name, by, tally[by]) for name, tally in tallies.items())]
            for by, title in rows.items()
            if any(tally[by] for tally in tallies.values())
        ]
        yield from [_table(cells, [heading, *table.labels])] if cells else []

    profiles: dict[Filters, nodes.Node] = {(("profile", p),): nodes.Text(p) for p in PROFILES}
    topics: dict[Filters, nodes.Node] = {
        _standard("topic", topic): links.to_topic(site, topic) for topic in site.topics
    }
    kinds: dict[Filters, nodes.Node] = {
        _standard("kind", kind): links.to_label(f"kinds:{kind}", kind) for kind in site.spec.kinds
    }
    yield paragraph(nodes.reference("", "The full report", refuri=url), " has a row for each name.")
    yield section("By profile", *scores("profile", profiles))
    yield section("The standard profile, by topic", *scores("topic", topics))
    yield section("The standard profile, by kind", *scores("kind", kinds))
    head = ["backend", "version", "edition", "torch", "Python", "device"]
    runs: list[list[Cell]] = [
        [[nodes.Text(label)]]
        + [
            [_heading(name), nodes.Text(text)]
            for name, text in zip(head[1:], (b.version, r.edition, b.torch, b.python, device))
        ]
        for label, r in zip(table.labels, site.matrix)
        for b, device in [(r.backend, r.device or "cpu")]
    ]
    yield section("The runs", _table(runs, head))


def write_report(app: Sphinx, error: Exception | None) -> None:
    """The page of `tdspec report`. It is slow to make, so only new results or code remake it."""
    site = site_at(app.srcdir)
    if error is not None or not site.matrix or app.builder.format != "html":
        return
    folder, page = Path(app.srcdir, app.config.tdspec_matrix), Path(app.outdir, REPORT)
    site_links, noted = _links(app, site), Path(app.doctreedir, "report-links.txt")
    refresh(noted, repr(site_links))
    code = [*html.PAGE.iterdir(), *html.PAGE.parent.glob("*.py")]
    newest = max(path.stat().st_mtime for path in [folder, *folder.iterdir(), noted, *code])
    if not page.exists() or page.stat().st_mtime < newest:
        page.write_text(html.page(Table(site.matrix, site.spec), site_links), encoding="utf-8")


def _links(app: Sphinx, site: Site) -> SiteLinks:
    names = {name: f"{page}.html" for name, page in site.documents.items()}
    situations = {
        name: f"{names[CHAPTER]}#{relation.relation}"
        for relation in site.spec.relations.values()
        for name in relation.situations
        if CHAPTER in names
    }
    trail = {app.config.project: "index.html", "Conformance matrix": "reference/matrix.html"}
    return SiteLinks(trail, names, situations)


def _standard(name: str, value: str) -> Filters:
    return ("profile", "standard"), (name, value)


def _tally(table: Table, results: Results) -> dict[Filters, Counter[bool]]:
    """Of the cases that ran under each figure, how many hold and how many do not."""
    found: dict[Filters, Counter[bool]] = defaultdict(Counter)
    for case in (case for cases in table.rows.values() for case in cases):
        status = status_on(results, case)
        if status not in (None, "skipped") and counts_on(results, case):
            profile = ("profile", table.as_run(results, case).profile)
            for more in ([], [("topic", case.topic)], [("kind", case.kind or "")]):
                found[profile, *more][status in HOLDS] += 1
    return found


def _figure(report: str, backend: str, filters: Filters, tally: Counter[bool]) -> Cell:
    if not tally:
        return [_heading(backend), nodes.inline("", "not run", classes=["spec-untested"])]
    passed, ran = tally[True], tally.total()
    # Rounded down, so that 100% means every case.
    share = f"{passed * 1000 // ran / 10:g}%"
    grade = "pass" if passed == ran else "partial" if passed >= 0.9 * ran else "wrong"
    figure = [
        nodes.inline("", share, classes=["spec-score", f"spec-{grade}"]),
        nodes.inline("", f" {passed:,} of\N{NO-BREAK SPACE}{ran:,}", classes=["spec-count"]),
    ]
    if passed == ran:
        return [_heading(backend), *figure]
    query = urlencode([*filters, ("backend", backend), ("show", "failing")])
    hint = f"The {ran - passed:,} that {backend} does not pass"
    link = nodes.reference("", "", *figure, refuri=f"{report}?{query}", reftitle=hint)
    return [_heading(backend), link]


def _heading(text: str) -> nodes.inline:
    """A column's heading in a cell, for phones, where a row is a card."""
    return nodes.inline("", f"{text} ", classes=["spec-column"])


def _table(rows: list[list[Cell]], head: list[str]) -> nodes.table:
    table = blocks.table(rows, head)
    table["classes"] += ["spec-matrix", "no-search"]
    return table
