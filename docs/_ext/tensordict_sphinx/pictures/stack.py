"""A lazy stack's members, each with tensors of its own, against a dense stack's joined tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tensordict_ref import LazyStackedTensorDict

from ..elements import element
from .parts import Drawing, Subject, key_text, panel, row, tensors, tint

Shapes = dict[str, list[int]]
_MOST_MEMBERS = 8


class Stack(NamedTuple):
    size: list[int]
    dim: int | None  # A dense stack does not know along which dimension it was joined.
    parts: list[Shapes]  # Of each member, or of the whole if it is dense.


def look(node: Any) -> Stack:
    is_lazy = isinstance(node, LazyStackedTensorDict)
    parts = [
        {key_text(key): list(tensor.shape) for key, tensor in tensors(part).items()}
        for part in (node.tensordicts if is_lazy else [node])
    ]
    if len(parts) > _MOST_MEMBERS:
        raise ValueError(f"a picture has room for {_MOST_MEMBERS} members, and got {len(parts)}")
    return Stack(list(node.batch_size), node.stack_dim if is_lazy else None, parts)


def draw(subjects: Sequence[Subject]) -> Drawing:
    dims = {tuple(s.last.size): s.last.dim for s in subjects if s.last.dim is not None}
    panels, words, sentences = [], [], {}
    for name, _, stack in subjects:
        if stack.dim is None:
            count = stack.size[dims.get(tuple(stack.size), 0)] if stack.size else 1
            panels.append(panel(name, _joined(stack.parts[0], count), when="(dense)"))
            words.append(
                f"{name} is dense, with one tensor for each key: {_words(stack.parts[0])}."
            )
            sentences["dense"] = "A dense tensordict holds one tensor for each key."
        else:
            members = [_member(position, part) for position, part in enumerate(stack.parts)]
            panels.append(panel(name, element("div.pic-members", members), when="(a lazy stack)"))
            words.append(f"{name} is a lazy stack of {len(members)} members.")
            words += [f"Member {n} has {_words(part)}." for n, part in enumerate(stack.parts)]
            sentences["lazy"] = "A lazy stack holds its members, and each keeps its own tensors."
    caption = " ".join([*sentences.values(), "Each outlined bar is one tensor, with its shape."])
    return Drawing(row(panels), caption, " ".join(words))


def _member(position: int, shapes: Shapes) -> str:
    title = element("div.pic-fact", f"member {position}")
    return element("div.pic-member", title, _bars(shapes, [position]))


def _joined(shapes: Shapes, count: int) -> str:
    return element("div.pic-member", _bars(shapes, range(min(count, _MOST_MEMBERS))))


def _bars(shapes: Shapes, members: Sequence[int]) -> str:
    bar = element("span.pic-bar", [element(f"span.{tint(position)}") for position in members])
    cells = [
        (element("span.pic-key", key), bar, element("span.pic-value", str(shape)))
        for key, shape in shapes.items()
    ]
    return element("div.pic-shapes", cells)


def _words(shapes: Shapes) -> str:
    return ", ".join(f"{key} of shape {shape}" for key, shape in shapes.items()) or "no tensor"
