"""The strict reader of results files, whole or compact."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from tensordict_spec import EDITIONS

from ..model.errors import CannotRun
from ..model.results import FORMAT, Run
from .compact import Details, expand
from .saved import Loaded, Outcome, Results


class _File(BaseModel):
    """Unknown fields are passed over, since later releases may add some to format 1."""

    backend: Loaded
    edition: str = EDITIONS[0]
    device: str | None = None
    peer: str | None = None
    counts: dict[str, int] | None = None
    cases: list[Outcome] | None = None
    entries: dict[str, dict[str, str]] | None = None
    failures: dict[str, dict[str, Details]] = {}
    names: dict[str, list[str]] = {}


def read_results(path: Path) -> Results:
    """Raises `CannotRun`, naming the file, if it is damaged or of an unknown version."""
    try:
        return _parse(json.loads(path.read_bytes(), object_pairs_hook=_without_repeats))
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise CannotRun(f"{path} is not a usable results file: {cause}")


def read_matrix(folder: Path) -> list[Results]:
    """The results of each `.json` file in a folder: the reference first, then by file name."""
    found = [read_results(path) for path in sorted(folder.glob("*.json"))]
    return sorted(found, key=lambda results: results.backend.name != "reference")


def results_of(run: Run) -> Results:
    """What reading the file of that run would give."""
    return _parse(run.to_json())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        raise ValueError(f"the key {_repeated([key for key, _ in pairs])!r} is used twice")
    return content


def _repeated(names: list[str]) -> str:
    return Counter(names).most_common(1)[0][0]


def _parse(content: Any) -> Results:
    if not isinstance(content, dict) or "format" not in content:
        raise ValueError("it has no `format`")
    if (version := content["format"]) != FORMAT or type(version) is not int:
        raise ValueError(f"version {version!r} is unknown; this release reads version {FORMAT}")
    file = _File.model_validate(content)
    listed = list(expand(file.entries or {}, file.failures))
    outcomes = file.cases or TypeAdapter(list[Outcome]).validate_python(listed)
    if not outcomes:
        raise ValueError("it holds no cases")
    cases = {outcome.id: outcome for outcome in outcomes}
    if len(cases) < len(outcomes):
        raise ValueError(f"{_repeated([outcome.id for outcome in outcomes])!r} is listed twice")
    if file.counts and Counter(file.counts) != Counter(outcome.status for outcome in outcomes):
        raise ValueError("its `counts` do not agree with its `cases`")
    return Results(file.backend, cases, file.device, file.peer, file.names, file.edition)
