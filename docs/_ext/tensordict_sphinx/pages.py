"""Writes a stub for each page. A stub changes only with its page, so builds are incremental."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

from tensordict_spec import Entry, tags

from . import gallery, pictures, sources, uses
from .files import refresh
from .site import FOLDER, Site, site_at, title

# This file changes with any page. Views of the whole spec depend on it.
OVERALL = f"{FOLDER}/digest.txt"


def write_pages(app: Sphinx) -> None:
    site = site_at(app.srcdir)
    site.tutorials = uses.by_name(Path(app.srcdir, gallery.FOLDER))
    # Any page may link to any other, and depends on the code that renders it.
    code = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    titles = [(name, entry.title) for name, entry in site.entries.items()]
    common = _digest([code, titles, site.spec.measured, site.spec.topics, site.spec.kinds])
    stubs = {}
    for page, entry in site.entries.items():
        stub = _stub(title(entry), f"tdspec-entry:: {entry.name}", [common, *_shown(site, entry)])
        # Entries stay out of the sidebar: with hundreds in it, the build takes many times as long.
        stubs[page] = f":orphan:\n\n{stub}"
    for position, (topic, entries) in enumerate(site.topics.items()):
        shown = [common, site.spec.topics.get(topic), [entry.summary for entry in entries]]
        stub = _stub(site.topic_title(topic), f"tdspec-topic:: {topic}", shown)
        stubs[f"{FOLDER}/topics/{position:02}-{topic}"] = stub
    wanted = {Path(app.srcdir, f"{name}.rst"): text for name, text in stubs.items()}
    for stale in set(Path(app.srcdir, FOLDER).rglob("*.rst")) - wanted.keys():
        stale.unlink()
    for path, text in wanted.items():
        refresh(path, text)
    spec = site.spec
    overall = [stubs, spec.kinds, spec.traits, spec.requirements, [r.backend for r in site.matrix]]
    refresh(Path(app.srcdir, OVERALL), _digest(overall))


def _shown(site: Site, entry: Entry) -> Iterator[object]:
    """All that the page of an entry depends on."""
    name = entry.name
    yield (
        entry,
        site.tutorials.get(name),
        site.aliases.get(name),
        site.topic_title(site.spec.origins[name].topic),
    )
    yield sources.in_spec(site, entry), sources.in_reference(name)
    yield [
        (member.name, member.summary, bool(member.usage), site.spec.origins[member.name].topic)
        for member in (site.members(name) | site.inherited(name)).values()
    ]
    for each in [entry, *site.inline(name)]:
        yield each, [*tags.announced(site.spec, each.name)]
        yield [pictures.pictures_html(site.spec, each, key) for key in each.examples]
        for promise, cases in site.cases[each.name].items():
            yield cases[0], [case.id for case in cases]
            for deviation, deviating in site.deviating.get(promise, {}).items():
                yield deviation, [case.id for case in (*deviating, site.deviations[deviation][0])]
            for results in site.matrix:
                outcomes = results.promises.get(promise, ())
                yield results.label, [(o.id, o.status, o.message, o.actual) for o in outcomes]


def _stub(heading: str, directive: str, shown: object) -> str:
    heading = re.sub(r"([^\w .]|_)", r"\\\1", " ".join(heading.split()))
    rule = "=" * 2 * len(heading)  # Some characters take two columns.
    return f"{heading}\n{rule}\n\n.. {directive}\n\n.. digest {_digest(shown)}\n"


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()
