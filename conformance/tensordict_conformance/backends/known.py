"""Known deviations: the cases that a backend is expected to get wrong, each with a reason."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from tensordict_spec import Case, SpecError
from tensordict_spec.model import Document, Model, Text
from tensordict_spec.source import read_documents

from ..model.errors import CannotRun
from ..model.results import WRONG, Result
from .upstream import shipped

MENDS = "Mends a known deviation"


class Deviation(Model):
    reason: Text
    cases: list[Text] = Field(min_length=1)


class DeviationFile(Document):
    deviations: list[Deviation]


def files_of(path: Path) -> list[Path]:
    return sorted([*path.glob("*.yaml"), *path.glob("*.yml")]) if path.is_dir() else [path]


def read_deviations(path: Path, case_exists: Callable[[str], bool]) -> dict[str, str]:
    """The reason for each case id listed in a file, or in the files of a folder."""
    reasons: dict[str, str] = {}
    problems = []
    for file in files_of(path):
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
