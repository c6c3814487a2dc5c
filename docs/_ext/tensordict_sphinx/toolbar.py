"""The links under a page's title, and the files that they lead to."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tensordict_spec import Entry

from . import deviations, gallery, sources
from .files import refresh
from .hosting import WHEEL, Hosting, hosting_of
from .notebooks import notebook
from .site import Site, site_at

Local = Callable[[str], str]  # From a path in the site to a URL relative to the page.
_TITLE = re.compile(r"(<h1>[^<]*)(.*?</h1>)", re.DOTALL)


def complete_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    site, hosting = site_at(app.srcdir), hosting_of(app.config)
    folder, _, stem = page.rpartition("/")

    def local(path: str) -> str:
        return context["pathto"](path, resource=True)

    if entry := site.entries.get(page):
        path = f"_notebooks/{stem}.ipynb"
        refresh(Path(app.outdir, path), notebook(site, entry, hosting))
        origin = sources.in_spec(site, entry)
        source = origin.in_checkout and f"{origin.in_checkout}#L{origin.line}"
        buttons = [*_notebook(path, source, hosting, local), *_code(site, entry, local)]
    elif folder == gallery.FOLDER and stem != "index":
        # Sphinx files a download under a digest of its path.
        digest = hashlib.md5(f"{page}.ipynb".encode(), usedforsecurity=False).hexdigest()
        buttons = [*_notebook(f"_downloads/{digest}/{stem}.ipynb", f"{page}.py", hosting, local)]
    else:
        if "spec-deviation" in context["body"]:
            for path, script in deviations.scripts(site).items():
                refresh(Path(app.outdir, path), script)
        return
    bar = f'<nav class="spec-toolbar" aria-label="Run and source">{"".join(buttons)}</nav>'
    # A long name breaks after its dot.
    context["body"] = _TITLE.sub(
        lambda title: f"{title[1].replace('.', '.<wbr>')}{title[2]}\n{bar}", context["body"], 1
    )


def _notebook(
    path: str, source: str | None, hosting: Hosting | None, local: Local
) -> Iterator[str]:
    if hosting:
        yield _button("Run in Google Colab", hosting.in_colab(path))
    yield _button("Download Notebook", local(path), " download")
    if not hosting:
        hint = ' download title="In Colab, upload the notebook. Its first cell asks for this file."'
        yield _button("Download Wheel", local(WHEEL), hint)
    elif source:
        yield _button("View on GitHub", hosting.on_github(source))


def _code(site: Site, entry: Entry, local: Local) -> Iterator[str]:
    places = {"YAML": sources.in_spec(site, entry), "Source": sources.in_reference(entry.name)}
    for label, place in places.items():
        if place:
            yield _button(label, f"{local(place.page)}#L-{place.line}")


def _button(label: str, url: str, attributes: str = "") -> str:
    return f'<a href="{escape(url)}"{attributes}>{label}</a>'
