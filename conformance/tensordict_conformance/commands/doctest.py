"""`tdspec doctest`."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tensordict_spec import Case, load

from ..backends.known import read_deviations
from ..model.errors import CannotRun
from ..model.results import Result, Run
from ..running import collect
from ..running.runner import DEFAULT_TIMEOUT, Runner
from . import options, progress
from .run import report


def doctest(
    files: Annotated[
        list[Path] | None, Argument(help="Python, reST or Markdown files, or folders of them.")
    ] = None,
    backend: Annotated[
        str | None,
        Option("--backend", "-b", help="As for `run`. Default: the files' own fork, or reference."),
    ] = None,
    source: Annotated[
        str | None, Option("--from", help="Run the examples in this backend's docstrings.")
    ] = None,
    select: options.Names = None,
    skip_broken: Annotated[
        bool, Option("--skip-broken", help="Skip what the backend of --from fails too.")
    ] = False,
    json: options.JsonFile = None,
    deviations: Annotated[Path | None, Option(help="Doctests that are known to fail.")] = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    show: options.Show = 20,
) -> None:
    """Run doctests on a backend. Exits 0 if they pass, 1 if not, 2 if it cannot run."""
    if bool(files) == bool(source):
        raise CannotRun("give either files or --from BACKEND")
    cases = collect.from_files(files or ())
    with Runner(backend or _default_backend(cases), jobs=jobs, timeout=timeout) as runner:
        if source:
            with Runner(source) as origin:
                found = origin.ask("tensordict_conformance.checks.public:examples")
            cases = collect.from_docstrings(found)
        if not cases:
            raise CannotRun(f"there is no doctest in {source or ', '.join(map(str, files or ()))}")
        if deviations:
            runner.deviations = read_deviations(deviations, {c.id for c in cases}.__contains__)
        spec = load() if any(pattern.startswith("topic:") for pattern in select or ()) else None
        names = set(options.named((case.entry for case in cases), select, spec))
        outcome = progress.run_with_progress(runner, [c for c in cases if c.entry in names])
    if source:
        _compare_with_source(outcome, source, timeout, skip_broken)
    else:
        outcome.results = [(case, _located(case, result)) for case, result in outcome.results]
    report(outcome, show, json)


def _default_backend(cases: list[Case]) -> str:
    """A module of a package named `tensordict` can be imported only as part of that package."""
    forks = {
        folder.parent
        for case in cases
        if case.topic.endswith(".py")
        for folder in takewhile(_is_package, Path(case.topic).resolve().parents)
        if folder.name == "tensordict" and not _is_package(folder.parent)
    }
    choices = [f"path:{fork}" for fork in sorted(forks)]
    if len(choices) > 1:
        raise CannotRun(f"these files belong to several forks: pass -b {' or -b '.join(choices)}")
    return choices[0] if choices else "reference"


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _located(case: Case, result: Result) -> Result:
    if result.status == "pass" or not result.line:
        return result
    return replace(result, message=f"{result.message}\n{case.topic}:{result.line}".strip())


def _compare_with_source(outcome: Run, source: str, timeout: float, skip: bool) -> None:
    """Mark each failure that comes no earlier than one of the backend that wrote the example."""
    failed = [case for case, result in outcome.wrong if result.status != "xpass"]
    if not failed:
        return
    with Runner(source, timeout=timeout) as origin:
        broken = {case.id: result for case, result in origin.run(failed).wrong}
    note = f"{source} fails this example too."
    for position, (case, result) in enumerate(outcome.results):
        if case.id in broken and result.line >= broken[case.id].line:
            marked = replace(result, message=f"{note}\n{result.message}".strip())
            outcome.results[position] = case, Result("skipped", note) if skip else marked
