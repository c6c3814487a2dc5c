"""`tdspec diff`."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, get_args

from rich.text import Text
from typer import Argument, Exit, Option

from tensordict_spec import Case, load

from .. import terminal
from ..errors import CannotRun
from ..reports import Outcome, Results, read_results
from ..reports.changes import Change, Direction, changes, compared
from ..reports.files import results_of
from ..reports.saved import HOLDS
from ..reports.uses import is_used, mentioned
from ..results import FORMAT
from ..runner import DEFAULT_TIMEOUT, Runner
from ..terminal import console, printable
from . import options

Side = Annotated[str, Argument(help="A results file, or a backend to run.")]
_STYLES = {"broken": "bold red", "mended": "bold green", "different": "bold yellow"}


def diff(
    old: Side,
    new: Side,
    uses: Annotated[
        list[Path] | None, Option(help="Only the names that this source mentions. Repeatable.")
    ] = None,
    select: options.Selection = None,
    profile: options.Profiles = None,
    json: Annotated[Path | None, Option(help="Write the changes to this file.")] = None,
    spec: options.ExtraSpec = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """List the promises that hold on one backend and not the other. Exits 1 if NEW breaks any."""
    saved = {name: read_results(Path(name)) for name in (old, new) if _is_file(name)}
    words = mentioned(uses) if uses else None
    loaded = load(spec or ())
    cases = options.selected(loaded, select, profile)
    if words is not None and not (cases := [c for c in cases if is_used(c.entry, words)]):
        raise CannotRun("the source mentions none of the selected entries")
    wanted = [case for case in cases if all(case.id in side.cases for side in saved.values())]
    before, after = (saved.get(n) or _run(n, wanted, jobs, timeout) for n in (old, new))
    known = {case.id: case for case in cases}

    def is_kept(outcome: Outcome) -> bool:
        """Files may hold cases of another release of the spec, which no selection can name."""
        if outcome.id in known or select or profile:
            return outcome.id in known
        return words is None or is_used(outcome.entry, words)

    pairs = [pair for pair in compared(before, after) if is_kept(pair[0])]
    if not pairs:
        raise CannotRun(f"{old} and {new} have results for none of the same selected cases")
    order = get_args(Direction)
    found = sorted(changes(pairs), key=lambda c: (order.index(c.direction), c.promise))
    console.print(printable(f"From {before.label} to {after.label}"))
    support: Counter[tuple[str, str]] = Counter()
    for change in found:
        if change.direction in _STYLES:
            _show(change, known.get(change.pairs[0][0].id))
        else:  # A whole kind may come or go, with thousands of cases and one reason.
            sides = (o for pair in change.pairs for o in pair if o.status == "unsupported")
            support.update((change.direction, outcome.message) for outcome in sides)
    for (direction, reason), count in support.items():
        side = before if direction == "added" else after
        console.print(printable(f"\n{direction.upper()} {count} cases. {side.label}: {reason}"))
    counts = Counter(change.direction for change in found)
    totals = ", ".join(f"{counts[direction]} {direction}" for direction in order)
    console.print(f"\n{len(pairs)} cases compared. Promises: {totals}")
    either = {o.id for side in (before, after) for o in side.cases.values() if is_kept(o)}
    if unknown := len(either) - len(pairs):
        console.print(f"{unknown} not compared: a side skipped them or has no result")
    if json:
        ends = {"old": asdict(before.backend), "new": asdict(after.backend)}
        options.write_json(json, {"format": FORMAT, **ends, "changes": [*map(_describe, found)]})
    raise Exit(1 if counts["broken"] or counts["dropped"] else 0)


def _is_file(name: str) -> bool:
    return name.endswith(".json") or (":" not in name and Path(name).is_file())


def _run(name: str, cases: list[Case], jobs: int | None, timeout: float) -> Results:
    if not cases:
        raise CannotRun("the results file has none of the selected cases")
    with Runner(name, jobs=jobs, timeout=timeout) as runner:
        return results_of(terminal.run_with_progress(runner, cases))


def _show(change: Change, case: Case | None) -> None:
    kinds = ", ".join(filter(None, (before.kind for before, _ in change.pairs)))
    name = printable(f"{change.promise} [{kinds}]" if kinds else change.promise)
    heading = (change.direction.upper(), _STYLES[change.direction])
    console.print(Text.assemble("\n", heading, " ", (name, "bold")))
    before, after = change.pairs[0]
    shown = before if change.direction == "mended" else after
    parts = {"promise": case.text if case else "", "at": shown.source, "expected": shown.expected}
    console.print(terminal.labelled(parts | {"old": _seen(before), "new": _seen(after)}))


def _seen(outcome: Outcome) -> str:
    said = outcome.actual or outcome.message
    if outcome.status in HOLDS:
        return "holds"
    return f"{outcome.status}: {said}" if said else outcome.status


def _describe(change: Change) -> dict[str, Any]:
    cases = [{"id": a.id, "old": a.status, "new": b.status} for a, b in change.pairs]
    return {"promise": change.promise, "change": change.direction, "cases": cases}
