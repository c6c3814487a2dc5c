"""The results of a run as a file holds them, and what they add up to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tensordict_spec import EDITIONS

from ..model.missing import next_steps

Status = Literal[
    "pass", "xfail", "unsupported", "skipped", "fail", "error", "crash", "timeout", "xpass"
]
Verdict = Literal["pass", "partial", "wrong", "unsupported", "untested"]

# A report is about behaviour, so it does not matter whether a fault was known.
HOLDS = ("pass", "xpass")
BROKEN = ("fail", "error", "crash", "timeout", "xfail")


@dataclass(frozen=True)
class Outcome:
    """One case. A compact file gives `id`, `status`, and the details of a failure in brief."""

    id: str
    status: Status
    profile: str = ""
    topic: str = ""
    message: str = ""
    source: str = ""
    line: int = 0  # Of `source` in its doctest.
    expected: str = ""
    actual: str = ""
    output: str = ""
    frame: str = ""  # Of an error: the backend's innermost, as `file:function`.
    checksum: str = ""  # Of the check that ran.

    @property
    def entry(self) -> str:
        return self.id.partition("::")[0]

    @property
    def promise(self) -> str:
        """The id without its kind."""
        return self.id.partition("[")[0]

    @property
    def kind(self) -> str:
        """Empty for a check that runs once."""
        return self.id.partition("[")[2].removesuffix("]")

    @property
    def known_reason(self) -> str:
        """Of a known deviation, which has it as the first line of its message."""
        return self.message.partition("\n")[0] if self.status == "xfail" else ""

    @property
    def own_message(self) -> str:
        """The message as the check gave it."""
        return self.message.partition("\n")[2] if self.status == "xfail" else self.message


@dataclass(frozen=True)
class Loaded:
    """The name that a backend was given by, and what its workers found."""

    name: str
    package: str
    version: str
    torch: str
    python: str


@dataclass
class Results:
    """One backend's cases, by id."""

    backend: Loaded
    cases: dict[str, Outcome]
    device: str | None = None
    peer: str | None = None
    # For each entry that the backend has, its parameters' names. Only the matrix measures them.
    names: dict[str, list[str]] = field(default_factory=dict)
    edition: str = EDITIONS[0]  # That of a file which names none.

    @property
    def label(self) -> str:
        """A column's heading, such as `reference` or `tensordict 0.13.0`."""
        name, version = self.backend.name, self.backend.version
        if name == "upstream" or name.startswith("pypi:"):
            name = self.backend.package
        parts = [name, "" if name == "reference" or version == "unknown" else version]
        parts += [f"on {self.device}"] if self.device else []
        parts += [f"with {self.peer}"] if self.peer else []
        return " ".join(filter(None, parts))

    @cached_property
    def next_steps(self) -> list[str]:
        """For a partial backend, the names that would let the most cases run."""
        return next_steps(outcome.message for outcome in self.cases.values())

    @cached_property
    def promises(self) -> dict[str, list[Outcome]]:
        """The cases of each `ENTRY::PROMISE`, one for each kind."""
        found: dict[str, list[Outcome]] = {}
        for outcome in self.cases.values():
            found.setdefault(outcome.promise, []).append(outcome)
        return found


def verdict(statuses: Iterable[str | None]) -> Verdict:
    """One word for several cases. None stands for a case that the run left out.

    A case that the machine skipped counts neither for nor against.
    """
    found = set(statuses) - {"skipped"}
    if found.intersection(BROKEN):
        return "wrong"
    if found.intersection(HOLDS):
        return "pass" if found.issubset(HOLDS) else "partial"
    return "unsupported" if "unsupported" in found else "untested"
