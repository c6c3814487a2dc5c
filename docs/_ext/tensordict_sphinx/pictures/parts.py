"""What all pictures are made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import torch

from tensordict_ref import is_non_tensor, is_tensor_collection, is_tensorclass

from ..elements import Content, element

Key = tuple[str, ...]
_TINTS = 6  # As in the style sheet.


class Subject(NamedTuple):
    """An expression, and the notes on its value when first assigned and when the example ends."""

    name: str
    first: Any
    last: Any


class Drawing(NamedTuple):
    html: Content
    caption: str  # How to read it.
    alternative: str  # All that it shows, for a reader who cannot see it.


def is_node(value: Any) -> bool:
    return is_tensor_collection(value) and not is_non_tensor(value)


def entries(node: Any, above: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Each entry at any depth, with a nested tensordict before what it holds."""
    if not is_node(node):
        raise TypeError(f"expected a tensordict, and got {type(node).__name__}")
    for name in list(node.keys()):
        value = getattr(node, name) if is_tensorclass(node) else node[name]
        yield (*above, name), value
        if is_node(value):
            yield from entries(value, (*above, name))


def tensors(node: Any) -> dict[Key, torch.Tensor]:
    return {key: value for key, value in entries(node) if isinstance(value, torch.Tensor)}


def key_text(key: Key | str) -> str:
    """A key without its quotes, and in brackets if it is nested."""
    if isinstance(key, str):
        return key
    return key[0] if len(key) == 1 else f"({', '.join(key)})"


def number(value: complex) -> str:
    return f"{value:.3g}" if isinstance(value, float | complex) else str(value)


def tint(position: int) -> str:
    return f"pic-tint-{position % _TINTS}"


def panel(title: str, *content: Content, when: str = "") -> str:
    heading = element("div.pic-title", element("code", title), when and f" {when}")
    return element("div.pic-panel", heading, content)


def row(panels: Iterable[str]) -> str:
    return element("div.pic-row", panels)


def moments(subjects: Sequence[Subject]) -> Iterator[tuple[str, str, Any]]:
    """The name, the word for the moment, and the notes. A value that changed has two moments."""
    for name, first, last in subjects:
        if first == last:
            yield name, "", last
        else:
            yield from [(name, "before", first), (name, "after", last)]
