"""The directives that the generated stubs and the manual use."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from . import deviations, editions, matrix, overviews
from .entry import EntryPage
from .pages import OVERALL
from .site import site_at

_VIEWS: dict[str, Callable[..., Iterator[nodes.Node]]] = {
    "chapters": overviews.chapters,
    "deviations": deviations.deviations,
    "editions": editions.differences,
    "matrix": matrix.matrix,
    "methods": overviews.methods,
    "unrun": overviews.unrun,
    "vocabulary": overviews.vocabulary,
}


class EntryDirective(SphinxDirective):
    """`.. tdspec-entry:: NAME` renders an entry."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site = site_at(self.env.srcdir)
        entry = site.spec.entries[self.arguments[0]]
        return list(EntryPage(site, entry, self.env, self.parse_text_to_nodes).render())


class TopicDirective(SphinxDirective):
    """`.. tdspec-topic:: NAME` lists a topic's chapters and entries."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        return list(overviews.topic(site_at(self.env.srcdir), self.env, self.arguments[0]))


class ViewDirective(SphinxDirective):
    """`.. tdspec:: VIEW [ARGUMENT]` shows something about the whole spec."""

    required_arguments = 1
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        view, *arguments = self.arguments
        if view not in _VIEWS:
            raise self.error(f"{view!r} is not one of {', '.join(_VIEWS)}")
        self.env.note_dependency(self.env.srcdir / OVERALL)
        return list(_VIEWS[view](site_at(self.env.srcdir), self.env, *arguments))
