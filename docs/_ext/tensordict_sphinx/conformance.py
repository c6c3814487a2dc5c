"""The conformance matrix, and upstream's known deviations."""

from __future__ import annotations

import re
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from tensordict_conformance.backends.target import Target
from tensordict_conformance.reports import Results, html, verdict
from tensordict_conformance.reports.saved import HOLDS
from tensordict_conformance.reports.scripts import script_for
from tensordict_conformance.reports.table import Table, status_on
from tensordict_spec import PROFILES, Case

from . import blocks, links
from .blocks import Cell, joined, note, paragraph, section, tag
from .site import Deviation, Site, promise_of, site_at

REPORT = "report.html"
# A row of scores: its label, and the cases of which those in one profile count.
Group = tuple[Cell, str, list[Case]]


def matrix(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    if not site.matrix:
        yield paragraph(
            "This build has no results. ", nodes.literal("", "make matrix"), " makes them."
        )
        return
    cases = [case for name in site.documents for case in site.cases_in(name)]
    profiles: list[Group] = [([nodes.Text(profile)], profile, cases) for profile in PROFILES]
    topics: list[Group] = [
        ([links.to_topic(site, topic)], "standard", [c for c in cases if c.topic == topic])
        for topic in site.topics
    ]
    kinds: list[Group] = [
        ([links.to_label(f"kinds:{kind}", kind)], "standard", [c for c in cases if c.kind == kind])
        for kind in site.spec.kinds
    ]
    url = relative_uri(f"{env.docname}.html", REPORT)
    yield blocks.html(f'<p><a href="{url}">The full report</a> has a row for each name.</p>')
    yield section("By profile", *_scores(site, "profile", profiles))
    yield section("The standard profile, by topic", *_scores(site, "topic", topics))
    yield section("The standard profile, by kind", *_scores(site, "kind", kinds))
    runs = [
        [
            [nodes.Text(text)]
            for text in (r.label, b.version, r.edition, b.torch, b.python, r.device or "cpu")
        ]
        for r, b in ((results, results.backend) for results in site.matrix)
    ]
    yield section(
        "The runs",
        blocks.table(runs, ["backend", "version", "edition", "torch", "Python", "device"]),
    )


def write_report(app: Sphinx, error: Exception | None) -> None:
    """The page of `tdspec report`. It is slow to make, so only new results remake it."""
    site = site_at(app.srcdir)
    if error is None and site.matrix and app.builder.format == "html":
        folder, page = Path(app.srcdir, app.config.tdspec_matrix), Path(app.outdir, REPORT)
        newest = max(path.stat().st_mtime for path in [folder, *folder.iterdir()])
        if not page.exists() or page.stat().st_mtime < newest:
            page.write_text(html.page(Table(site.matrix, site.spec)), encoding="utf-8")


def _scores(site: Site, heading: str, groups: Sequence[Group]) -> Iterator[nodes.table]:
    rows = [
        [label, [nodes.Text(f"{total:,}")], *(_score(r, profile, cases) for r in site.matrix)]
        for label, profile, cases in groups
        if (total := sum(case.profile == profile for case in cases))
    ]
    if rows:
        yield blocks.table(rows, [heading, "cases", *(results.label for results in site.matrix)])


def _score(results: Results, profile: str, cases: list[Case]) -> Cell:
    statuses = (status_on(results, c) for c in cases if c.at(results.edition).profile == profile)
    ran = [status for status in statuses if status not in (None, "skipped")]
    if not ran:
        return [nodes.inline("", "not run", classes=["spec-untested"])]
    passed = sum(status in HOLDS for status in ran)
    # Rounded down, so that 100% means every case.
    share = f"{passed * 1000 // len(ran) / 10:g}%"
    grade = "pass" if verdict(ran) == "pass" else "partial" if passed >= 0.9 * len(ran) else "wrong"
    return [
        nodes.inline("", share, classes=["spec-score", f"spec-{grade}"]),
        nodes.inline("", f" {passed:,}/{len(ran):,}", classes=["spec-count"]),
    ]


def deviations(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    by_topic = defaultdict(list)
    for deviation, cases in site.deviations.items():
        by_topic[cases[0].topic].append(_deviation(site, env, deviation, cases))
    total = sum(map(len, site.deviations.values()))
    yield paragraph(f"Deviations: {len(site.deviations)}. Cases that they fail: {total}.")
    for topic in site.topics:
        if topic in by_topic:
            yield section(site.topic_title(topic), *by_topic[topic])


def _deviation(
    site: Site, env: BuildEnvironment, found: Deviation, cases: list[Case]
) -> nodes.Node:
    first = cases[0]
    links.register(env, f"deviation:{first.id}", first.id)
    kinds: dict[str, list[str]] = defaultdict(list)
    for case in cases:
        kinds[promise_of(case)] += [case.kind] if case.kind else []
    named = [
        nodes.inline(
            "", "", links.link(site, promise), nodes.Text(f" on {', '.join(on)}" * bool(on))
        )
        for promise, on in kinds.items()
    ]
    url = relative_uri(f"{env.docname}.html", _script_path(first))
    code = blocks.note_html(first.id) + "".join(blocks.check_html(first))
    shown = f"<details><summary>What should happen</summary>{code}</details>"
    script = (
        f'<p class="spec-note"><a href="{url}" download>Download a script that shows it</a></p>'
    )
    return nodes.container(
        "",
        paragraph(*blocks.prose(site, found.reason), *(tag(r, "version") for r in found.releases)),
        blocks.unsearched(note(*joined(named, "; ")), blocks.html(shown + script)),
        ids=[first.id],
        classes=["spec-item", "spec-deviation"],
    )


def scripts(site: Site) -> dict[str, str]:
    """A program for each deviation, by its path in the site. It imports plain `tensordict`."""
    with tempfile.TemporaryDirectory() as scratch:
        upstream = [Target("upstream", Path(scratch))]
        firsts = [cases[0] for cases in site.deviations.values()]
        return {_script_path(case): script_for(case, upstream) for case in firsts}


def _script_path(case: Case) -> str:
    # The checksum tells apart ids that differ only in case.
    stem = re.sub(r"\W+", "-", case.id).strip("-")
    return f"_deviations/{stem}-{zlib.crc32(case.id.encode()) & 0xFFFF:04x}.py"
