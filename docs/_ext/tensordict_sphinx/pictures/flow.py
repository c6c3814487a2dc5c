"""The steps of a module, and the keys that each reads and writes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tensordict_ref.nn import TensorDictModule, TensorDictSequential

from ..elements import element, opening
from .parts import Drawing, Subject, key_text, panel, tint

_COLUMNS = ("reads", "", "", "", "writes")


class Step(NamedTuple):
    name: str
    reads: list[str]
    writes: list[str]


def look(module: Any) -> list[Step]:
    """The module as a whole, then its steps if it has several."""
    if not hasattr(module, "in_keys"):
        raise TypeError(f"expected a module with in_keys, and got {type(module).__name__}")
    steps = list(_steps(module))
    return [_step(module), *steps] if isinstance(module, TensorDictSequential) else steps


def _steps(module: Any, label: str = "") -> Iterator[Step]:
    if isinstance(module, TensorDictSequential):
        for name, part in module.module.named_children():
            yield from _steps(part, "" if name.isdigit() else name)
    else:
        yield _step(module, label)


def _step(module: Any, label: str = "") -> Step:
    inner = module.module if isinstance(module, TensorDictModule) else module
    name = label or getattr(inner, "__name__", type(inner).__name__).strip("<>")
    reads, writes = (getattr(module, side, []) for side in ("in_keys", "out_keys"))
    return Step(name, [*map(key_text, reads)], [*map(key_text, writes)])


def draw(subjects: Sequence[Subject]) -> Drawing:
    keys = (key for s in subjects for step in s.last for key in (*step.reads, *step.writes))
    tints = {key: tint(position) for position, key in enumerate(dict.fromkeys(keys))}
    panels, words = [], []
    for name, _, (whole, *steps) in subjects:
        lines: list[str] = [element("span.pic-fact", text) for text in _COLUMNS]
        for position, step in enumerate(steps, 1):
            lines += _line(step._replace(name=f"{position}. {step.name}"), tints)
            words.append(f"Step {position} of {name}, {step.name}, {_words(step)}.")
        lines += [element("span.pic-rule", "as a whole")] if steps else []
        lines += _line(whole._replace(name=name) if steps else whole, tints)
        words.append(f"{name} {_words(whole)}.")
        panels.append(panel(name, element("div.pic-steps", lines)))
    caption = "The keys that are read from the tensordict, and those that are written to it."
    if any(len(subject.last) > 2 for subject in subjects):
        caption += " Steps run from top to bottom."
    return Drawing(element("div.pic-row", panels), caption, " ".join(words))


def _line(step: Step, tints: dict[str, str]) -> list[str]:
    reads, writes = (
        element("span.pic-pills", [element(f"span.pic-pill.{tints[key]}", key) for key in keys])
        for keys in (step.reads, step.writes)
    )
    arrow = element("span.pic-arrow")
    # On a phone, a long class name breaks between its words.
    name = opening("wbr").join(re.split(r"(?<=[a-z_])(?=[A-Z])", step.name))
    return [reads, arrow, element("span.pic-step", name), arrow, writes]


def _words(step: Step) -> str:
    reads, writes = (" and ".join(keys) or "nothing" for keys in (step.reads, step.writes))
    return f"reads {reads}, and writes {writes}"
