"""The outcome of a case and of a run, and the file that holds them."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from tensordict_spec import Case

from .devices import device_for

FORMAT = 1
WRONG = ("fail", "error", "crash", "timeout", "xpass")
SETTINGS = ("edition", "device", "peer")
STATUSES = ("pass", "xfail", "unsupported", "skipped", *WRONG)
# The reason of a known deviation that has none yet.
UNEXPLAINED = "Not yet explained."


@dataclass(frozen=True)
class Result:
    """A status, and for any but `pass` the details."""

    status: str
    message: str = ""
    source: str = ""
    line: int = 0  # Of `source` in its doctest.
    expected: str = ""
    actual: str = ""
    output: str = ""
    frame: str = ""  # Of an error: the backend's innermost, as `file:function`.
    script: str = ""  # The path of a program that repeats a failure.
    seconds: float = 0.0


@dataclass(frozen=True)
class Identity:
    """What a worker found under the name `tensordict`."""

    package: str
    version: str
    location: str
    torch: str
    python: str


@dataclass
class Run:
    """The results of some cases on one backend."""

    backend: str
    identity: Identity
    results: list[tuple[Case, Result]] = field(default_factory=list)
    device: str | None = None
    peer: str | None = None
    edition: str | None = None

    @property
    def counts(self) -> Counter[str]:
        return Counter(result.status for _, result in self.results)

    @property
    def wrong(self) -> list[tuple[Case, Result]]:
        return [(case, result) for case, result in self.results if result.status in WRONG]

    @property
    def tried(self) -> list[str]:
        """The ids of the cases whose checks ran."""
        return [c.id for c, r in self.results if r.status not in ("skipped", "unsupported")]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "backend": {"name": self.backend, **asdict(self.identity)},
            **{key: value for key in SETTINGS if (value := getattr(self, key))},
            "counts": dict(self.counts),
            "cases": [
                describe(case)
                | {key: value for key, value in asdict(result).items() if value}
                | ({"device": device_for(case, self.device) or "cpu"} if self.device else {})
                for case, result in self.results
            ],
        }


def describe(case: Case) -> dict[str, Any]:
    """A case as it appears in both JSON files."""
    fields = ("id", "entry", "profile", "type", "topic", "kind", "checksum")
    return {name: getattr(case, name) for name in fields}
