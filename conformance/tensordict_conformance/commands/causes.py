"""`tdspec causes`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tensordict_spec import Case, Spec, load

from ..model.errors import CannotRun
from ..model.results import FORMAT
from ..reports import Results, read_results
from ..reports.causes import Failure, Finding, by_reason
from ..reports.causes.text import extent, title
from ..reports.files import results_of
from ..reports.saved import BROKEN, HOLDS
from ..reports.terminal import console, printable
from ..running.runner import DEFAULT_TIMEOUT, Runner
from . import options, progress


def causes(
    failing: Annotated[str, Argument(help="A results file, or a backend to run.")],
    passing: Annotated[
        str | None, Argument(help="Another of either. Only cases that it passes count.")
    ] = None,
    select: options.Selection = None,
    profile: options.Profiles = None,
    thorough: options.Thorough = False,
    json: Annotated[Path | None, Option(help="Write the causes to this file.")] = None,
    spec: options.ExtraSpec = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """List the distinct causes of the cases that fail on one backend, and pass on another."""
    names = [failing, passing] if passing else [failing]
    saved = {name: read_results(Path(name)) for name in names if options.is_results_file(name)}
    loaded = load(spec or ())
    cases = options.selected(loaded, select, profile, thorough)
    first = saved.get(failing) or _run(failing, loaded, cases, jobs, timeout)
    ran = [first.cases[case.id] for case in cases if case.id in first.cases]
    tried = [outcome.id for outcome in ran if outcome.status in (*HOLDS, *BROKEN)]
    if not tried:
        raise CannotRun(f"{failing} has a result for none of the selected cases")
    broken = {outcome.id: outcome for outcome in ran if outcome.status in BROKEN}
    subject, missing = f"fail on {first.label}", len(cases) - len(ran)
    if passing and broken:
        again = [case for case in cases if case.id in broken]
        second = saved.get(passing) or _run(passing, loaded, again, jobs, timeout)
        subject += f" and pass on {second.label}"
        missing += len(broken.keys() - second.cases.keys())
        held = {id for id, outcome in second.cases.items() if outcome.status in HOLDS}
        broken = {id: outcome for id, outcome in broken.items() if id in held}
    findings = by_reason([Failure.of(id, o.topic, o) for id, o in broken.items()], tried)
    usual = options.selected(loaded, select, profile) if thorough else cases
    known = {case.id: case for case in cases}
    titled = [(title(finding, known[finding.ids[0]]), finding) for finding in findings]
    _report(titled, {case.id for case in usual}, subject, thorough, json)
    if missing:
        console.print(f"{missing} of the selected cases have no result in a file", style="yellow")


def _run(name: str, spec: Spec, cases: Sequence[Case], jobs: int | None, timeout: float) -> Results:
    with Runner(name, jobs=jobs, timeout=timeout) as runner:
        runner.expect_deviations(spec)
        return results_of(progress.run_with_progress(runner, cases))


def _report(
    findings: list[tuple[str, Finding]],
    usual: set[str],
    subject: str,
    thorough: bool,
    json: Path | None,
) -> None:
    """`usual` has the ids of the default run."""
    rows = []
    for number, (heading, finding) in enumerate(findings, 1):
        by_default = not usual.isdisjoint(finding.ids)
        mark = "" if by_default else " (only with --thorough)"
        console.print(printable(f"{number:>3}. {heading}{mark}"), style="bold")
        console.print(printable(f"     {extent(finding)}"))
        row = {"title": heading, "known": bool(finding.reason), "default": by_default}
        rows.append(row | {"cases": finding.ids})
    total = sum(len(finding.failures) for _, finding in findings)
    console.print(printable(f"\nDistinct causes that {subject}: {len(rows)}, in {total} cases"))
    if thorough:
        console.print(f"Those that the default run sees: {sum(bool(r['default']) for r in rows)}")
    if json:
        options.write_json(json, {"format": FORMAT, "causes": rows})
