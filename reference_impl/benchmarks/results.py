"""What a suite has measured, and how that is saved."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from harness import table

# Each is a module of this folder. Its `report(bench)` yields blocks of Markdown, and verdicts.
SUITES = (
    "operations", "workloads", "steps", "scaling", "tables", "distributed", "storage", "footprint"
)  # fmt: skip


class Verdict(NamedTuple):
    """A measured figure beside its target."""

    subject: str
    target: str
    measured: str
    is_met: bool

    @classmethod
    def at_least(cls, bound: float, subject: str, figures: Mapping[str, float]) -> Self:
        """Whether each of the figures reaches the bound. One that stands alone has the name ''."""
        worst_first = sorted(figures.items(), key=lambda item: item[1])
        misses = [item for item in worst_first if round(item[1], 2) < bound]
        return cls(subject, f"at least {bound}", _listed(misses or worst_first[:1]), not misses)

    @classmethod
    def at_most(cls, bound: float, subject: str, figures: Mapping[str, float]) -> Self:
        worst_first = sorted(figures.items(), key=lambda item: -item[1])
        misses = [item for item in worst_first if round(item[1], 2) > bound]
        return cls(subject, f"at most {bound}", _listed(misses or worst_first[:1]), not misses)


def _listed(figures: Iterable[tuple[str, float]]) -> str:
    return ", ".join(f"{value:.2f}" + (f" ({name})" if name else "") for name, value in figures)


class Result(NamedTuple):
    setting: str
    text: str
    verdicts: list[Verdict]

    def save(self, folder: Path, suite: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{suite}.json").write_text(json.dumps(self._asdict(), indent=1))

    @classmethod
    def load(cls, folder: Path, suite: str) -> Self:
        saved = json.loads((folder / f"{suite}.json").read_text())
        return cls(saved["setting"], saved["text"], [Verdict(*each) for each in saved["verdicts"]])


def verdict_table(results: Iterable[Result]) -> str:
    rows = [
        [each.subject, each.target, each.measured, "met" if each.is_met else "**missed**"]
        for result in results
        for each in result.verdicts
    ]
    return table(["figure", "target", "measured", "verdict"], rows, left=4)
