"""Renders the spec: one page for each entry, and one for each topic."""

from __future__ import annotations

from typing import Any

from sphinx.application import Sphinx

from . import gallery, hosting, links, pages
from .directives import EntryDirective, TopicDirective, VocabularyDirective


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("tdspec_paths", [], "env")  # Further spec files or folders.
    app.setup_extension("sphinx_gallery.gen_gallery")
    app.add_config_value("tdspec_urls", [], "html")
    app.add_config_value("tdspec_topics", [], "env")
    app.add_config_value("tdspec_tutorials", "../tutorials", "env")
    app.connect("config-inited", gallery.configure, priority=5)
    app.connect("builder-inited", gallery.prepare, priority=100)
    app.connect("doctree-read", gallery.drop_download_note)
    app.connect("build-finished", hosting.write_wheel)
    app.add_directive("tdspec-entry", EntryDirective)
    app.add_directive("tdspec-topic", TopicDirective)
    app.add_directive("tdspec-vocabulary", VocabularyDirective)
    app.connect("builder-inited", pages.write_pages)
    app.connect("missing-reference", links.link_to_torch)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
