"""The markup of spec prose: `code` in backticks, and links as [[entry]] or [[entry::id]]."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

_SPAN = re.compile(r"`(?P<code>[^`]+)`|\[\[(?P<reference>[A-Za-z_][\w.:-]*)\]\]")
Style = Literal["text", "code", "reference"]


def spans(prose: str) -> Iterator[tuple[Style, str]]:
    """The pieces of `prose` in order, each with its style."""
    end = 0
    for match in _SPAN.finditer(prose):
        yield "text", prose[end : match.start()]
        yield ("code", match["code"]) if match["code"] else ("reference", match["reference"])
        end = match.end()
    yield "text", prose[end:]


def references(prose: str) -> list[str]:
    return [content for style, content in spans(prose) if style == "reference"]
