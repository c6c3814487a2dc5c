"""Trees of keys, side by side, with what differs between them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ..elements import element
from .parts import Drawing, Key, Subject, entries, is_node, key_text, moments, number, panel, row

_MOST_VALUES = 4


@dataclass(frozen=True)
class Held:
    """What stands under one key."""

    text: str  # Empty for a nested tensordict.
    content: object = None
    # Kept alive, so that no later tensor takes its address.
    tensor: torch.Tensor | None = field(default=None, compare=False)


Tree = dict[Key, Held]
Marks = dict[Key, str]


def look(node: Any) -> Tree:
    return {key: _held(value) for key, value in entries(node)}


def _held(value: Any) -> Held:
    if is_node(value):
        return Held("")
    if not isinstance(value, torch.Tensor):
        return Held(reprlib.repr(value), repr(value))
    if value.is_meta or value.is_nested:
        return Held("tensor")
    is_small = 0 < value.numel() <= _MOST_VALUES
    text = _values(value.tolist()) if is_small else f"shape {list(value.shape)}"
    return Held(text, (value.dtype, repr(value.tolist())), value)


def _values(listed: Any) -> str:
    return f"[{', '.join(map(_values, listed))}]" if isinstance(listed, list) else number(listed)


def draw(subjects: Sequence[Subject]) -> Drawing:
    """A value that changed is compared with its own past. If none did, each is with the first."""
    shown = list(moments(subjects))
    is_in_place = len(shown) > len(subjects)
    panels, words, is_marked = [], [], False
    for position, (name, when, tree) in enumerate(shown):
        if when == "after":
            tree, marks = _compared(shown[position - 1][2], tree, "removed")
        else:
            tree, marks = _compared(tree if is_in_place else shown[0][2], tree, "left out")
        is_marked |= bool(marks)
        branches = _branches(tree, marks, ()) or element("div.pic-fact", "no keys")
        panels.append(panel(name, branches, when=when))
        words.append(f"{name} {when}".strip() + f": {'; '.join(_words(tree, marks)) or 'empty'}.")
    caption = "Each key, with its values or its shape."
    if is_marked:
        caption += " Labels show what changed." if is_in_place else ""
        caption += "" if is_in_place else f" Labels show what differs from {shown[0][0]}."
    return Drawing(row(panels), caption, " ".join(words))


def _compared(old: Tree, new: Tree, gone: str) -> tuple[Tree, Marks]:
    """The new tree with the keys that it lost, and a word for each key that differs."""
    lost = {key: held for key, held in old.items() if key not in new}
    marks = {key: "changed" for key in new if key in old and old[key] != new[key]}
    for key in (key for key in new if key not in old):
        source = next((each for each in lost if _is_same(lost[each], new[key])), None)
        marks[key] = f"moved from {key_text(source)}" if source else "new"
        if source:
            del lost[source]

    def is_emptied(node: Key) -> bool:
        below = [key for key in old if key[: len(node)] == node and old[key].text]
        return bool(below) and not any(key in lost for key in below)

    lost = {key: held for key, held in lost.items() if not is_emptied(key)}
    # Keys that both have keep their places, which makes the trees easy to compare.
    merged = {key: held for key in old | new if (held := (lost | new).get(key))}
    return merged, marks | dict.fromkeys(lost, gone)


def _is_same(one: Held, other: Held) -> bool:
    if one.tensor is None or other.tensor is None:
        return bool(one.text) and one == other
    return one == other and one.tensor.data_ptr() == other.tensor.data_ptr()


def _branches(tree: Tree, marks: Marks, above: Key) -> str:
    items = []
    for key in (key for key in tree if key[:-1] == above):
        mark = marks.get(key, "")
        style = {"": "", "new": "pic-new", "removed": "pic-gone", "left out": "pic-gone"}
        line = element(
            f"div.pic-entry.{style.get(mark, 'pic-changed')}",
            element("span.pic-key" if tree[key].text else "span.pic-key.pic-node", key[-1]),
            tree[key].text and element("span.pic-value", tree[key].text),
            mark and element("span.pic-mark", mark),
        )
        items.append(element("div.pic-branch", line, _branches(tree, marks, key)))
    return element("div.pic-tree", items) if items else ""


def _words(tree: Tree, marks: Marks) -> Iterator[str]:
    for key, held in tree.items():
        mark = f" ({marks[key]})" if key in marks else ""
        yield f"{key_text(key)} is {held.text or 'a tensordict'}{mark}"
