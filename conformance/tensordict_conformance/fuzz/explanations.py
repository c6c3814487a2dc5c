"""Explanations: the ways in which one backend is known to differ from the others, and why."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tensordict_spec import Cross
from tensordict_spec.cross import names_sample
from tensordict_spec.model import Model, Text
from tensordict_spec.source import read_documents

from ..checks.sequences.catalog import published
from .compare import ASPECTS, Disagreement
from .migration import migrated
from .model import BUILD

FORMAT = 2
InputFact = Literal[
    "lazy", "tensorclass", "objects", "no-tensors", "empty-node", "size-0", "no-dims", "named",
    "locked", "in-nested", "in-objects", "lazy-operand", "stacks",
    "unnamed-root", "longer-nested", "unlocked-root",
]  # fmt: skip
OutcomeFact = Literal[
    "raises", "returns", "sound", "unsound", "changed", "unchanged", "keeps", "size-0",
    "same-leaves", "locks-held", "fewer-names", "like-torch", "unlike-torch",
]  # fmt: skip


def _is_among(operation: str | None, globs: list[str]) -> bool:
    return names_sample(tuple(globs), f"{BUILD}::" if operation == BUILD else operation or "")


@cache
def _operations() -> list[str]:
    spec = published()
    samples = [f"{entry.name}::{key}" for entry in spec.entries.values() for key in entry.samples]
    return [BUILD, *samples, *(f"situations::{name}" for name in Cross(spec).settings)]


def _operation(glob: str) -> str:
    if not any(_is_among(operation, [glob]) for operation in _operations()):
        raise ValueError(f"{glob!r} is not an operation")
    return glob


def _aspect(name: str) -> str:
    if name not in ASPECTS:
        raise ValueError(f"{name!r} is not an aspect")
    return name


def _known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"version {version} is unknown; this release reads up to {FORMAT}")
    return version


Operation = Annotated[str, AfterValidator(_operation)]
Aspect = Annotated[str, AfterValidator(_aspect)]
OldOperations = Annotated[list[str], BeforeValidator(migrated)]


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
            (not self.operations or _is_among(found.step["operation"], self.operations))
            and (not self.after or any(_is_among(name, self.after) for name in found.earlier))
            and (not self.made_by or _is_among(found.made_by, self.made_by))
            and found.aspect in self.aspects
            and (not self.code or bool(self.code.search(found.step["code"])))
            and found.input_facts().issuperset(self.given)
            and self.it.matches(found, side)
            and self.other.matches(found, 1 - side)
        )


class ExplanationFile(Model):
    format: Annotated[int, AfterValidator(_known_format)]
    # Other files, relative to this one, whose own explanations hold too.
    include: list[Path] = Field(default_factory=list)
    explanations: list[Explanation] = Field(default_factory=list)


class OldExplanation(Explanation):
    operations: OldOperations = Field(default_factory=list)
    after: OldOperations = Field(default_factory=list)
    made_by: OldOperations = Field(default_factory=list)


class OldFile(Model):
    format: int = 1
    explanations: list[OldExplanation]


def read_explanations(path: Path) -> list[Explanation]:
    """Those of a file, or of the files of a folder."""
    found: list[Explanation] = []
    for file in sorted(path.glob("*.yaml")) if path.is_dir() else [path]:
        own, included = _read(file)
        found += own + [each for other in included for each in _read(file.parent / other)[0]]
    return found


def _read(file: Path) -> tuple[list[Explanation], list[Path]]:
    found: list[Explanation] = []
    included: list[Path] = []
    for source in read_documents(file):
        data = source.data()
        if isinstance(data, dict) and str(data.get("format", 1)) == "1":
            found += source.validate(OldFile, data).explanations
        else:
            content = source.validate(ExplanationFile, data)
            found += content.explanations
            included += content.include
    return found, included
