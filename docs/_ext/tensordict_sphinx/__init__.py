"""Renders the spec, its results and the tutorials. docs/site.md describes the settings."""

from __future__ import annotations

from typing import Any

from sphinx.application import Sphinx

from . import examples, gallery, hosting, links, matrix, pages, search, site, sources, toolbar
from .directives import EntryDirective, TopicDirective, ViewDirective


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx_gallery.gen_gallery")
    app.add_config_value("tdspec_urls", [], "html")
    app.add_config_value("tdspec_topics", [], "env")
    app.add_config_value("tdspec_paths", [], "env")
    app.add_config_value("tdspec_matrix", "matrix", "env")
    app.add_config_value("tdspec_tutorials", "../tutorials", "env")
    app.add_css_file("matrix.css")
    app.add_directive("tdspec", ViewDirective)
    app.add_directive("tdspec-entry", EntryDirective)
    app.add_directive("tdspec-topic", TopicDirective)
    # The gallery reads its settings at priority 10, and runs the tutorials at 500.
    app.connect("config-inited", gallery.configure, priority=5)
    app.connect("builder-inited", site.open_site, priority=100)
    app.connect("builder-inited", gallery.prepare, priority=200)
    app.connect("builder-inited", gallery.tidy_notebooks, priority=550)
    app.connect("builder-inited", pages.write_pages, priority=600)
    app.connect("doctree-read", gallery.drop_download_note)
    app.connect("doctree-read", gallery.ready_to_paste)
    app.connect("doctree-read", examples.render_sessions)
    app.connect("missing-reference", links.resolve_missing)
    app.connect("html-page-context", toolbar.complete_page)
    app.connect("html-page-context", search.add_to_page)
    app.connect("build-finished", sources.write_listings)
    app.connect("build-finished", matrix.write_report)
    app.connect("build-finished", hosting.write_wheel)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
