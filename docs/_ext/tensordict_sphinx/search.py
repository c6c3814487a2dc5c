"""What the search page knows of the API's names. `_static/searchtools.js` does the searching."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tensordict_spec import markup

from .files import refresh
from .site import Site, site_at, title

NAMES = "_static/searchnames.js"


def add_to_page(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        refresh(Path(app.outdir, NAMES), names_script(site_at(app.srcdir)))
        app.add_js_file(Path(NAMES).name)
        app.add_css_file("search.css")


def names_script(site: Site) -> str:
    rows = [_row(site, name) for name in site.documents]
    return f"const API_NAMES = {json.dumps(rows, separators=(',', ':'))};\n"


def _row(site: Site, name: str) -> dict[str, Any]:
    entry = site.spec.entries[name]
    summary = (
        f"`{text}`" if style != "text" else text for style, text in markup.spans(entry.summary)
    )
    # The classes through which a member is reached, those that inherit it included.
    owners = {path.split(".")[-2] for path in site.aliases.get(name, ())} - {"tensordict"}
    return {
        "title": title(entry),
        "doc": site.documents[name],
        "type": entry.type,
        "summary": " ".join("".join(summary).split()),
        "paths": [name, *entry.paths],
        "owners": sorted(owners),
        "params": list(entry.params),
        "size": len(site.cases[name]),
    }
