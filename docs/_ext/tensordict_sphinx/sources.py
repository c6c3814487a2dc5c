"""The YAML and the Python behind a page. The site holds both, so the links need no repository."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

import tensordict_ref
import tensordict_spec
from tensordict_spec import Entry

from .definitions import definition_of
from .site import Site, site_at

_PACKAGES = {
    "spec": Path(tensordict_spec.__file__).resolve().parent,
    "reference_impl": Path(tensordict_ref.__file__).resolve().parent,
}
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{name}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="{root}_static/pygments.css">
<link rel="stylesheet" href="{root}_static/source.css"></head>
<body><script>document.body.dataset.theme = localStorage.getItem("theme") || "auto";</script>
<header><a href="{root}index.html">tensordict-spec</a> / {name}</header>
{code}</body></html>
"""


@dataclass(frozen=True)
class Place:
    file: Path
    line: int

    @property
    def in_checkout(self) -> str | None:
        for folder, package in _PACKAGES.items():
            if self.file.is_relative_to(package):
                return f"{folder}/{self.file.relative_to(package.parent).as_posix()}"
        return None

    @property
    def name(self) -> str:
        return self.in_checkout or f"{self.file.parent.name}/{self.file.name}"

    @property
    def page(self) -> str:
        return f"_code/{self.name}.html"


def in_spec(site: Site, entry: Entry) -> Place:
    source = site.spec.origins[entry.name].source
    return Place(source.path.resolve(), source.line)


def in_reference(name: str) -> Place | None:
    found = definition_of(name)
    return Place(*found) if found else None


def write_listings(app: Sphinx, error: Exception | None) -> None:
    """A bare page for each file, since the theme's would double the time of a build."""
    if error is not None or app.builder.format != "html":
        return
    site = site_at(app.srcdir)
    places = [
        p for e in site.entries.values() for p in (in_spec(site, e), in_reference(e.name)) if p
    ]
    for place in {place.file: place for place in places}.values():
        page = Path(app.outdir, place.page)
        if page.exists() and page.stat().st_mtime > place.file.stat().st_mtime:
            continue
        lexer = get_lexer_by_name("python" if place.file.suffix == ".py" else "yaml", stripnl=False)
        formatter = HtmlFormatter(linespans="L", linenos="inline")
        code = highlight(place.file.read_text(encoding="utf-8"), lexer, formatter)
        root = relative_uri(place.page, "index.html").removesuffix("index.html")
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(_PAGE.format(name=escape(place.name), root=root, code=code), "utf-8")
