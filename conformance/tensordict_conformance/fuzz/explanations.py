"""Explanations: the ways in which one backend is known to differ from the others, and why."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tensordict_spec.model import Document, Model, Text
from tensordict_spec.source import read_documents

from .compare import ASPECTS, Disagreement
from .model import BUILD
from .operations import OPERATIONS

InputFact = Literal[
    "lazy", "tensorclass", "objects", "no-tensors", "empty-node", "size-0", "no-dims", "named",
    "locked", "in-nested", "in-objects", "lazy-operand", "stacks",
    "unnamed-root", "longer-nested", "unlocked-root",
]  # fmt: skip
OutcomeFact = Literal[
    "raises", "returns", "sound", "unsound", "changed", "unchanged", "keeps", "size-0",
    "same-leaves", "locks-held", "fewer-names", "like-torch", "unlike-torch",
]  # fmt: skip


def _one_of(what: str, *known: str) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"{name!r} is not {what}")
        return name

    return AfterValidator(check)


Operation = Annotated[
    str, _one_of("an operation", BUILD, "lazy_stack", "from_tensordict", *OPERATIONS)
]
Aspect = Annotated[str, _one_of("an aspect", *ASPECTS)]


class Side(Model):
    """What must hold of one backend's outcome."""

    facts: list[OutcomeFact] = Field(default_factory=list)
    shows: re.Pattern[str] | None = None

    def matches(self, found: Disagreement, side: int) -> bool:
        shown = not self.shows or self.shows.search(str(found.seen[side]))
        return bool(shown) and found.outcome_facts(side).issuperset(self.facts)


class Explanation(Model):
    verdict: Literal["bug", "open", "hardened"]
    reason: Text
    operations: list[Operation] = Field(default_factory=list)
    aspects: list[Aspect] = Field(min_length=1)
    given: list[InputFact] = Field(default_factory=list)
    after: list[Operation] = Field(default_factory=list)
    made_by: list[Operation] = Field(default_factory=list)
    code: re.Pattern[str] | None = None
    it: Side = Side()
    other: Side = Side()

    def matches(self, found: Disagreement, side: int) -> bool:
        """`side` is the position, in the pair, of the backend that this explains."""
        return (
            (not self.operations or found.step["operation"] in self.operations)
            and (not self.after or not set(self.after).isdisjoint(found.earlier))
            and (not self.made_by or found.made_by in self.made_by)
            and found.aspect in self.aspects
            and (not self.code or bool(self.code.search(found.step["code"])))
            and found.input_facts().issuperset(self.given)
            and self.it.matches(found, side)
            and self.other.matches(found, 1 - side)
        )


class ExplanationFile(Document):
    explanations: list[Explanation]


def read_explanations(path: Path) -> list[Explanation]:
    """Those of a file, or of the files of a folder."""
    return [
        explanation
        for file in (sorted(path.glob("*.yaml")) if path.is_dir() else [path])
        for source in read_documents(file)
        for explanation in source.validate(ExplanationFile, source.data()).explanations
    ]
