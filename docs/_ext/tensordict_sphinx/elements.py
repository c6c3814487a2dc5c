"""HTML that escapes all that it is given, so that the spec's text stays text."""

from __future__ import annotations

from collections.abc import Iterable

from markupsafe import Markup, escape

Content = str | Iterable["Content"]


def element(name: str, *content: Content, **attributes: object) -> Markup:
    """`name` may end in classes, as in `p.spec-note`. An attribute that is false is left out."""
    return opening(name, **attributes) + _joined(content) + Markup(f"</{name.partition('.')[0]}>")


def opening(name: str, **attributes: object) -> Markup:
    tag, *classes = name.split(".")
    pairs = {"class": " ".join(filter(None, classes)), **attributes}
    listed = (
        f' {key.replace("_", "-")}="{escape(value)}"' for key, value in pairs.items() if value
    )
    return Markup(f"<{tag}{''.join(listed)}>")


def _joined(content: Content) -> Markup:
    return escape(content) if isinstance(content, str) else Markup().join(map(_joined, content))
