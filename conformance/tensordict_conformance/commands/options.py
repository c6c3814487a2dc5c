"""Options that several commands share."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tensordict_spec import EDITIONS, PROFILES, Case, Cross, Spec, select
from tensordict_spec.case import is_named, matches
from tensordict_spec.cross import Setting

from ..model.errors import CannotRun

BackendName = Annotated[
    str,
    Option("--backend", "-b", help="A plug-in's name, module:NAME, path:DIR or pypi:REQUIREMENT."),
]
Selection = Annotated[
    list[str] | None,
    Option("--select", "-s", help="An API name, a case id, topic:NAME or a glob. Repeatable."),
]
Names = Annotated[
    list[str] | None, Option("--select", "-s", help="A name, topic:NAME or a glob. Repeatable.")
]
Profiles = Annotated[
    list[str] | None,
    Option("--profile", help=f"Only the cases of {', '.join(PROFILES)}. Repeatable."),
]
Edition = Annotated[
    str | None,
    Option("--edition", help=f"One of {', '.join(EDITIONS)}. Default: by the backend's version."),
]
ExtraSpec = Annotated[
    list[Path] | None, Option("--spec", help="A file or folder of further spec files. Repeatable.")
]
Thorough = Annotated[
    bool, Option("--thorough", help="Try every sample in every situation, not a fixed selection.")
]
JsonFile = Annotated[Path | None, Option("--json", help="Write the cases to this file.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, help="Workers. Default: one a core.")]
Show = Annotated[int, Option(min=0, help="How many findings to print in full.")]
Timeout = Annotated[float, Option(min=0.1, help="Seconds that a case may take.")]


def selected(
    spec: Spec,
    patterns: list[str] | None,
    profiles: list[str] | None,
    thorough: bool = False,
    edition: str = EDITIONS[-1],
) -> list[Case]:
    for profile in profiles or ():
        if profile not in PROFILES:
            raise CannotRun(f"unknown profile {profile!r}: give one of {', '.join(PROFILES)}")
    try:
        return select(spec, patterns or (), profiles or (), thorough, edition)
    except LookupError as error:
        raise CannotRun(str(error)) from None


def narrowed(
    spec: Spec, cases: list[Case], kinds: list[str] | None, excluded: list[str] | None
) -> list[Case]:
    """The cases but for those on other kinds than `kinds`, and those that `excluded` names."""
    for kind in kinds or ():
        if kind not in spec.kinds:
            raise CannotRun(f"unknown kind {kind!r}: give one of {', '.join(spec.kinds)}")
    if kinds:
        settings = Cross(spec).settings
        cases = [case for case in cases if _kinds_of(case, settings) <= {*kinds}]
    for pattern in excluded or ():
        head, _, tail = pattern.partition("::")
        names = set(named(spec.entries, [head], spec))
        cases = [case for case in cases if case.entry not in names or not is_named(case, tail)]
    if not cases:
        raise CannotRun("--kind and --exclude leave no case")
    return cases


def _kinds_of(case: Case, settings: Mapping[str, Setting]) -> set[str]:
    """The kinds that a case is about. A crossed case that names no other is about `dense`."""
    if case.type != "crossed":
        return {case.kind} if case.kind else set()
    situated = settings[case.id.partition("@")[2]].situation.kind
    return {situated or "dense", *case.builds} - {"dense"} or {"dense"}


def named(names: Iterable[str], patterns: list[str] | None, spec: Spec | None) -> list[str]:
    """The names that match a glob or, going by `spec`, a `topic:NAME`."""
    names = list(names)
    chosen = set() if patterns else set(names)
    for pattern in patterns or ():
        if spec and pattern.startswith("topic:"):
            topics = {name: f"topic:{origin.topic}" for name, origin in spec.origins.items()}
            found = [name for name in names if matches(topics.get(name, ""), pattern)]
        else:
            found = [name for name in names if matches(name, pattern.removeprefix("tensordict."))]
        if not found:
            raise CannotRun(f"nothing matches {pattern!r}")
        chosen.update(found)
    return [name for name in names if name in chosen]


def is_results_file(name: str) -> bool:
    """Whether an argument names a file, and not a backend."""
    return name.endswith(".json") or (":" not in name and Path(name).is_file())


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=1) + "\n")


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
