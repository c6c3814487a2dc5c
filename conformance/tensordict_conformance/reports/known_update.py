"""Brings a list of known deviations up to date with a run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import yaml

from tensordict_spec.model import FORMAT

from ..backends.known import files_of, read_deviations
from ..model.results import UNEXPLAINED, Run
from .causes import by_cause, failures_in

# In a folder, crossed cases have this file, and each other case has that of its topic.
_CROSSED = "situations"


class Listing:
    """A file or a folder that is about to be rewritten. It is read now, so a fault shows early."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = {
            file: read_deviations(file, lambda id: True)
            for file in (files_of(path) if path.exists() else ())
        }

    def updated(self, in_force: Mapping[str, str], run: Run) -> dict[Path, str]:
        """The new text of each file. A folder's files that would list the same are left out."""
        own = {id: reason for listed in self._files.values() for id, reason in listed.items()}
        reasons, unexplained = _reasons({**in_force, **own}, run)
        if not self._path.is_dir():
            return {self._path: deviations_text(reasons, unexplained)}
        homes = {id: file for file, listed in self._files.items() for id in listed}
        topics = {case.id: case.topic for case, _ in run.results}
        files: dict[Path, dict[str, str]] = {file: {} for file in self._files}
        for id, reason in reasons.items():
            name = _CROSSED if "@" in id else topics.get(id, "others")
            files.setdefault(homes.get(id) or self._path / f"{name}.yaml", {})[id] = reason
        return {
            file: deviations_text(listed, unexplained)
            for file, listed in files.items()
            if listed != self._files.get(file)
        }


def _reasons(known: Mapping[str, str], run: Run) -> tuple[dict[str, str], dict[str, int]]:
    """The reason of each case that still fails, and a number for the cause of each without one."""
    passed = {case.id for case, result in run.results if result.status in ("pass", "xpass")}
    reasons = {id: reason for id, reason in known.items() if id not in passed}
    explained = {id: reason for id, reason in reasons.items() if reason != UNEXPLAINED}
    failures = [
        replace(failure, reason=explained.get(failure.id, ""))
        for failure in failures_in(run.results)
        if failure.id not in passed
    ]
    unexplained: dict[str, int] = {}
    for number, finding in enumerate(by_cause(failures, run.tried), 1):
        reasons |= dict.fromkeys(finding.ids, finding.reason or UNEXPLAINED)
        unexplained |= {} if finding.reason else dict.fromkeys(finding.ids, number)
    return reasons, unexplained


def deviations_text(reasons: Mapping[str, str], causes: Mapping[str, int]) -> str:
    """A file with an item for each reason. Cases with different numbers in `causes` stay apart."""
    groups: dict[tuple[str, int], list[str]] = {}
    for id, reason in reasons.items():
        groups.setdefault((reason, causes.get(id, 0)), []).append(id)
    deviations = [{"reason": reason, "cases": ids} for (reason, _), ids in groups.items()]
    content = {"format": FORMAT, "deviations": deviations}
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=100)
