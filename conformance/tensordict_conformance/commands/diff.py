"""`tdspec diff`."""

from __future__ import annotations

import contextlib
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from tensordict_spec import Case, Spec, load

from ..backends import resolve
from ..model.errors import CannotRun
from ..model.results import FORMAT
from ..model.usage import Place
from ..reports import Outcome, Results, change_text, read_results
from ..reports.changes import DIRECTIONS, Change, changes, compared
from ..reports.files import results_of
from ..reports.terminal import console, printable
from ..running.runner import DEFAULT_TIMEOUT, Runner
from ..usage.names import Names
from ..usage.reliance import Reliance
from ..usage.sources import read_usage
from ..usage.tracing import trace
from . import options, progress

Side = Annotated[str, Argument(help="A results file, or a backend to run.")]
DETAILS = Path(".tdspec", "diff.txt")


def diff(
    old: Side,
    new: Side,
    command: Annotated[
        list[str] | None,
        Argument(metavar="[-- COMMAND]", help="Run this on OLD, and keep only what it calls."),
    ] = None,
    uses: Annotated[
        list[Path] | None, Option(help="Only the promises that this source relies on. Repeatable.")
    ] = None,
    details: Annotated[
        bool, Option("--details", help="Print each changed promise in full.")
    ] = False,
    select: options.Selection = None,
    profile: options.Profiles = None,
    thorough: options.Thorough = False,
    json: Annotated[Path | None, Option(help="Write the changes to this file.")] = None,
    spec: options.ExtraSpec = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """List the promises that hold on one backend and not the other. Exits 1 if NEW breaks any."""
    if uses and command:
        raise CannotRun(f"give either --uses or a command to trace, and not also {command[0]!r}")
    saved = {name: read_results(Path(name)) for name in (old, new) if options.is_results_file(name)}
    loaded = load(spec or ())
    selected = options.selected(loaded, select, profile, thorough)
    if command and new not in saved:
        resolve(new).search_path()  # A wrong name should not wait for the end of a long command.
    reliance, notes, failure = _reliance(loaded, uses, command, None if old in saved else old)
    cases = reliance.kept(selected) if reliance else selected
    if not cases:
        _print("The program uses none of the selected API names.", *notes)
        if json:
            options.write_json(json, {"format": FORMAT, "old": None, "new": None, "changes": []})
        raise _exit([], failure)
    wanted = [case for case in cases if all(case.id in side.cases for side in saved.values())]
    before, after = (saved.get(n) or _run(n, wanted, jobs, timeout) for n in (old, new))
    known = {case.id: case for case in cases}
    ids = {case.id for case in selected}

    def is_kept(outcome: Outcome) -> bool:
        """Files may hold cases of another release of the spec, which no selection can name."""
        if outcome.id in ids or select or profile:
            return outcome.id in known
        return reliance is None or bool(reliance.places(outcome.promise))

    def locate(change: Change) -> list[Place]:
        places = reliance.places(change.promise, change.failure.source) if reliance else []
        return [
            p for p in places if not (p.kind and change.kinds) or p.kind in change.kinds
        ] or places

    pairs = [pair for pair in compared(before, after) if is_kept(pair[0])]
    if not pairs:
        raise CannotRun(f"{old} and {new} have results for none of the same selected cases")
    found = sorted(changes(pairs, known), key=lambda c: (DIRECTIONS.index(c.direction), c.promise))
    _print(f"From {before.label} to {after.label}")
    for line, style in change_text.summary(found, locate):
        console.print(printable(line), style=style)
    in_full = change_text.details(found, known, locate)
    _print(*["", in_full] * bool(details and in_full), "")
    counts = Counter(change.direction for change in found)
    totals = ", ".join(f"{counts[direction]} {direction}" for direction in DIRECTIONS)
    _print(*change_text.support(found, before, after))
    _print(f"{len(pairs)} cases compared. Promises: {totals}")
    either = {o.id for side in (before, after) for o in side.cases.values() if is_kept(o)}
    if unknown := len(either | (known.keys() if reliance else set())) - len(pairs):
        _print(f"{unknown} not compared: a side skipped them or has no result")
    _print(*notes)
    if in_full and not details:
        with contextlib.suppress(CannotRun):  # The folder may be read-only.
            options.write_text(DETAILS, printable(in_full) + "\n")
            _print(f"Each change is in {DETAILS}. To print one name's, add --details -s NAME.")
    if json:
        ends = {"old": asdict(before.backend), "new": asdict(after.backend)}
        listed = [_describe(change, locate(change)) for change in found]
        options.write_json(json, {"format": FORMAT, **ends, "changes": listed})
    raise _exit(found, failure)


def _reliance(
    spec: Spec, uses: list[Path] | None, command: list[str] | None, backend: str | None
) -> tuple[Reliance | None, list[str], str]:
    """What the program relies on, notes for the reader, and why a trace is incomplete."""
    names = Names(spec)
    if command:
        traced = trace(names, command, backend)
        return Reliance(names, traced.usage), traced.usage.notes, traced.failure
    if uses:
        usage = read_usage(names, uses)
        return Reliance(names, usage), usage.notes, ""
    return None, [], ""


def _exit(found: list[Change], failure: str) -> Exception:
    if failure:
        return CannotRun(f"{failure}. The report covers only the calls seen before that.")
    return Exit(int(any(change.direction in ("broken", "dropped") for change in found)))


def _print(*lines: str) -> None:
    for line in lines:
        console.print(printable(line))


def _run(name: str, cases: list[Case], jobs: int | None, timeout: float) -> Results:
    if not cases:
        raise CannotRun("the results file has none of the selected cases")
    # A promise that a later edition withdraws is just what an upgrade breaks.
    with Runner(name, jobs=jobs, timeout=timeout, every_edition=True) as runner:
        return results_of(progress.run_with_progress(runner, cases))


def _describe(change: Change, places: list[Place]) -> dict[str, Any]:
    return {
        "promise": change.promise,
        "change": change.direction,
        "effect": change.effect,
        "cases": [{"id": a.id, "old": a.status, "new": b.status} for a, b in change.pairs],
        "used": list(dict.fromkeys(map(change_text.spelled, places))),
    }
