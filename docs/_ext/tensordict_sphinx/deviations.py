"""The page of upstream's known deviations, and a script for each."""

from __future__ import annotations

import re
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from tensordict_conformance.backends.known import read_deviations
from tensordict_conformance.backends.target import Target
from tensordict_conformance.backends.upstream import release_deviations
from tensordict_conformance.reports.scripts import script_for
from tensordict_spec import Case
from tensordict_spec.editions import RELEASES

from . import blocks, links
from .blocks import joined, note, paragraph, section, tag
from .site import Site, promise_of

_MOST_NAMED = 8


def deviations(site: Site, env: BuildEnvironment) -> Iterator[nodes.Node]:
    """A deviation is one reason of the shipped lists, and has one place here."""
    releases, ids = _shipped(site)
    groups: dict[str, list[list[Case]]] = defaultdict(list)
    for deviation, cases in site.deviations.items():
        groups[deviation.reason].append(cases)
    by_topic, crossed = defaultdict(list), []
    for reason, having in releases.items():
        lead = paragraph(*blocks.prose(site, reason), *(tag(r, "version") for r in having))
        if reason in groups:
            by_topic[groups[reason][0][0].topic].append(_spelled(site, env, lead, groups[reason]))
        else:
            crossed.append(_crossed(site, lead, ids[reason]))
    each = ", and ".join(
        f"{release} has {sum(release in having for having in releases.values())}"
        for release in RELEASES.values()
    )
    yield paragraph(f"There are {len(releases)} known deviations. Of these, {each}.")
    for topic in site.topics:
        if topic in by_topic:
            yield section(site.topic_title(topic), *by_topic[topic])
    if crossed:
        yield section("Only in unusual situations", *crossed)


def _shipped(site: Site) -> tuple[dict[str, dict[str, None]], dict[str, list[str]]]:
    """For each reason that has a rendered case, its releases and the ids of its cases."""
    releases: dict[str, dict[str, None]] = defaultdict(dict)
    ids = defaultdict(list)
    newest: dict[str, str] = {}
    for release in reversed(RELEASES.values()):
        path = release_deviations(release)
        for id, reason in (read_deviations(path, lambda id: True) if path else {}).items():
            if id.partition("::")[0] in site.documents:
                # As on the pages of names, a case has the reason of its newest release.
                reason = newest.setdefault(id, reason)
                releases[reason] = {release: None} | releases[reason]
                ids[reason].append(id)
    return releases, ids


def _spelled(
    site: Site, env: BuildEnvironment, lead: nodes.Node, groups: list[list[Case]]
) -> nodes.Node:
    """A deviation from promises that the spec spells out. Each group has other releases."""
    first = groups[0][0]
    kinds: dict[str, list[str]] = defaultdict(list)
    for cases in groups:
        links.register(env, f"deviation:{cases[0].id}", first.id)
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
        lead,
        blocks.unsearched(note(*joined(named, "; ")), blocks.html(shown + script)),
        ids=[first.id],
        classes=["spec-item", "spec-deviation"],
    )


def _crossed(site: Site, lead: nodes.Node, ids: list[str]) -> nodes.Node:
    names = list(dict.fromkeys(id.partition("::")[0] for id in ids))
    named = joined(links.link(site, name) for name in names[:_MOST_NAMED])
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    line = note(*named, f"{more}. One of its cases: ", nodes.literal("", ids[0]))
    return nodes.container(
        "", lead, blocks.unsearched(line), classes=["spec-item", "spec-deviation"]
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
