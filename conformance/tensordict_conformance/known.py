"""Known deviations: the cases that a backend is expected to get wrong, each with a reason."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import yaml
from pydantic import Field

from tensordict_spec import Case, SpecError
from tensordict_spec.model import FORMAT, Document, Model, Text
from tensordict_spec.source import read_documents

from .backends.upstream import shipped
from .errors import CannotRun
from .results import WRONG, Result

UNEXPLAINED = "Not yet explained."
MENDS = "Mends a known deviation"


class Deviation(Model):
    reason: Text
    cases: list[Text] = Field(min_length=1)


class DeviationFile(Document):
    deviations: list[Deviation]


def read_deviations(path: Path, case_exists: Callable[[str], bool]) -> dict[str, str]:
    """The reason for each case id listed in a file, or in the files of a folder."""
    reasons: dict[str, str] = {}
    problems = []
    for file in sorted([*path.glob("*.yaml"), *path.glob("*.yml")]) if path.is_dir() else [path]:
        for source in read_documents(file):
            listed = source.validate(DeviationFile, source.data()).deviations
            for number, deviation in enumerate(listed):
                for position, id in enumerate(deviation.cases):
                    if id in reasons or not case_exists(id):
                        cause = "is listed twice" if id in reasons else "is not the id of a case"
                        steps = ("deviations", number, "cases", position)
                        problems.append(source.problem(f"{id!r} {cause}", *steps))
                    reasons[id] = deviation.reason
    if problems:
        raise SpecError(*problems)
    return reasons


def located(path: Path) -> Path:
    """The file or folder, or else the shipped list of that name."""
    if not path.exists() and str(path) not in shipped():
        raise CannotRun(f"there is no file {path}; the shipped lists are {', '.join(shipped())}")
    return path if path.exists() else shipped()[str(path)]


def listed_in(path: Path) -> dict[str, str]:
    """The reasons in a file that is about to be rewritten, so that none is lost."""
    return read_deviations(path, lambda id: True) if path.is_file() else {}


def updated_deviations(reasons: Mapping[str, str], results: Iterable[tuple[Case, Result]]) -> str:
    """The text of a file that lists new failures too, and no longer lists what passes."""
    listed = dict(reasons)
    for case, result in results:
        if result.status in ("pass", "xpass"):
            listed.pop(case.id, None)
        elif result.status in WRONG:
            listed.setdefault(case.id, UNEXPLAINED)
    groups: dict[str, list[str]] = {}
    for id, reason in listed.items():
        groups.setdefault(reason, []).append(id)
    deviations = [{"reason": reason, "cases": ids} for reason, ids in groups.items()]
    content = {"format": FORMAT, "deviations": deviations}
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=100)


def judge(case: Case, result: Result, reasons: Mapping[str, str], strict: bool = True) -> Result:
    """The result in the light of the known deviations. If `strict`, an unexpected pass is wrong."""
    reason = reasons.get(case.id)
    if reason is None:
        return result
    if result.status == "pass" and not strict:
        return replace(result, message=f"{MENDS}: {reason}")
    if result.status == "pass":
        return replace(result, status="xpass", message=f"Passes, but is listed as: {reason}")
    if result.status in WRONG:
        return replace(result, status="xfail", message=f"{reason}\n{result.message}")
    return result
