"""Findings in words."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable

from tensordict_spec import Case

from .grouping import Finding

_NAMED = 6


def title(finding: Finding, case: Case) -> str:
    """The known reason or, without one, the symptom and what `case` promises."""
    symptom = textwrap.shorten(finding.symptom, 100, placeholder="...")
    return finding.reason or f"{symptom}. Promised: {case.text}"


def extent(finding: Finding) -> str:
    """How many cases a finding has, and of which entries, kinds and situations."""
    failures = finding.failures
    if len(failures) == 1:
        return failures[0].id
    entries = _commonest(failure.entry.removeprefix("TensorDictBase.") for failure in failures)
    settings = _commonest(failure.setting for failure in failures if failure.setting)
    return f"{len(failures)} cases of {entries}" + f"; in {settings}" * bool(settings)


def other_cases(finding: Finding, shown: str) -> str:
    """The cases besides the one that is shown: their ids, if they are few."""
    others = [failure for failure in finding.failures if failure.id != shown]
    return extent(Finding(others)) if len(others) > _NAMED else "\n".join(f.id for f in others)


def sample_call(case: Case) -> str:
    """The call that a crossed case makes."""
    found = re.search(r"(?m)^def call\(.*\n((?: .*\n)+)", case.code) if case.builds else None
    return re.sub(r"(?m)^return ", "", textwrap.dedent(found[1])) if found else ""


def _commonest(names: Iterable[str]) -> str:
    ranked = [name for name, _ in Counter(names).most_common()]
    rest = len(ranked) - _NAMED
    return ", ".join(ranked[:_NAMED]) + f" and {rest} more" * (rest > 0)
