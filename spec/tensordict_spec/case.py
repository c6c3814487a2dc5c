"""One conformance case, and the globs that name cases."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

# Where a check is slow, one family member in this many runs it.
SLOW_SAMPLE = 8


@dataclass(frozen=True)
class Case:
    """All that a worker needs to run one check on one kind."""

    id: str
    entry: str
    type: str
    profile: str = "standard"
    topic: str = ""
    text: str = ""
    kind: str | None = None
    traits: Sequence[str] = ()
    requirements: dict[str, str] = field(default_factory=dict)  # Name to probe.
    ranks: int = 1
    timeout: float | None = None
    given: str = ""
    # A doctest for a clause or an example, Python for a law, the call for `raises` and `warns`.
    code: str = ""
    control: str = ""
    after: str = ""
    classes: Sequence[str] = ()  # Of the error or warning; in a signature case, the bases.
    mentions: Sequence[str] = ()
    paths: Sequence[str] = ()
    signature: str | None = None
    builds: Sequence[str] = ()  # The kinds that a crossed case builds.


def matches(text: str, pattern: str) -> bool:
    """Glob matching with `*` and `?`. Brackets are literal, as they hold the kind in an id."""
    return fnmatchcase(text, pattern.replace("[", "[[]"))
