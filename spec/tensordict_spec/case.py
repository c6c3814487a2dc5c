"""One conformance case, and the globs that name cases."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from .editions import series

# Where a check is slow, one family member in this many runs it.
SLOW_SAMPLE = 8


@dataclass(frozen=True)
class Case:
    """All that a worker needs to run one check on one kind."""

    id: str
    entry: str
    type: str
    profile: str = "standard"  # In the newest edition, unless the case comes from `at`.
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
    from_edition: str | None = None
    until_edition: str | None = None
    standard_from: str | None = None

    def is_in(self, edition: str) -> bool:
        first, last = self.from_edition or edition, self.until_edition or edition
        return series(first) <= series(edition) <= series(last)

    def at(self, edition: str) -> Case:
        """The case with the profile that it has in that edition."""
        is_earlier = self.standard_from and series(edition) < series(self.standard_from)
        return replace(self, profile="hardened") if is_earlier else self

    @property
    def checksum(self) -> str:
        """Changes with the check, and not with its wording or its marks."""
        code = (self.given, self.code, self.control, self.after, self.signature, self.ranks)
        names = ([*self.classes], [*self.mentions], [*self.paths])
        return hashlib.sha256(repr((code, names)).encode()).hexdigest()[:8]


def matches(text: str, pattern: str) -> bool:
    """Glob matching with `*` and `?`. Brackets are literal, as they hold the kind in an id."""
    return fnmatchcase(text, pattern.replace("[", "[[]"))


def is_named(case: Case, tail: str) -> bool:
    """Whether what follows `::` in a pattern matches the case, with its kind or without."""
    rest = case.id.partition("::")[2]
    return not tail or matches(rest, tail) or matches(rest.partition("[")[0], tail)
