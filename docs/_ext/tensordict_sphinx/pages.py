"""Writes a stub for each page. A stub changes only with its page, so builds are incremental."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from tensordict_spec import Entry, SpecError, cases_of

from .site import FOLDER, Site, site_of, title


def write_pages(app: Sphinx) -> None:
    try:
        site = site_of(app.config)
    except SpecError as error:
        raise ConfigError(f"The spec does not load:\n{error}") from None
    stubs = {site.document(name): _entry_stub(site, e) for name, e in site.spec.entries.items()}
    for position, (topic, entries) in enumerate(site.topics.items()):
        shown = [(entry.name, entry.title, entry.summary) for entry in entries]
        stub = _stub(site.topic_title(topic), f"tdspec-topic:: {topic}", shown)
        # The label keeps links to a topic valid when its position changes.
        stubs[f"{FOLDER}/topics/{position:02}-{topic}"] = f".. _topic-{topic}:\n\n{stub}"
    wanted = {Path(app.srcdir, f"{name}.rst"): text for name, text in stubs.items()}
    for stale in set(Path(app.srcdir, FOLDER).rglob("*.rst")) - wanted.keys():
        stale.unlink()
    for path, text in wanted.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


def _entry_stub(site: Site, entry: Entry) -> str:
    spec = site.spec
    shown: list[object] = [entry, cases_of(spec, [entry.name])]
    if entry.type == "class":
        members = spec.members(entry.name) | spec.inherited(entry.name)
        shown += [(member.name, member.summary) for member in members.values()]
    # Entries stay out of the sidebar: with hundreds in it, the build takes many times as long.
    return ":orphan:\n\n" + _stub(title(entry), f"tdspec-entry:: {entry.name}", shown)


def _stub(heading: str, directive: str, shown: object) -> str:
    heading = re.sub(r"([^\w .]|_)", r"\\\1", heading)
    digest = hashlib.sha256(repr(shown).encode()).hexdigest()
    return f"{heading}\n{'=' * len(heading)}\n\n.. {directive}\n\n.. digest {digest}\n"
