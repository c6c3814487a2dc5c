"""`tdspec mutate`."""

from __future__ import annotations

import random
from collections import Counter
from pathlib import Path
from typing import Annotated

from rich.progress import Progress
from rich.table import Table
from typer import Exit, Option

from tensordict_spec import load

from ..model.errors import CannotRun
from ..mutate.campaign import VERDICTS, Campaign
from ..mutate.plan import left_out
from ..reports.terminal import console
from ..running.runner import Runner
from . import options


def mutate(
    backend: options.BackendName = "reference",
    select: options.Names = None,
    sample: Annotated[
        int | None, Option(min=1, help="Only this many API names, drawn at random.")
    ] = None,
    seed: Annotated[int, Option(help="Decides which names --sample draws.")] = 0,
    json: Annotated[Path | None, Option(help="Write each fault's verdict to this file.")] = None,
    fail_under: Annotated[
        float, Option(min=0, max=100, help="Exit with 1 if a lower percentage is caught.")
    ] = 0,
    jobs: options.Jobs = None,
) -> None:
    """Measure the suite: plant one fault at a time in a backend, and list those that survive."""
    campaign = Campaign()
    with Runner(backend, jobs=jobs) as runner:
        spec = load()
        names = sorted(options.named(spec.entries, select, spec))
        if sample:
            names = [name for name in names if not left_out(spec, name)]
            names = sorted(random.Random(seed).sample(names, min(sample, len(names))))
        loaded = {"name": backend, **vars(runner.identity())}
        quiet = not console.is_terminal
        with Progress(console=console, transient=True, disable=quiet) as progress:
            task = progress.add_task("Planting", total=len(names))
            campaign.measure(runner, spec, names, lambda: progress.advance(task))
    _show(campaign)
    if json:
        drawn = {"backend": loaded, "sample": sample, "seed": seed}
        options.write_json(json, campaign.to_json() | drawn)
    if campaign.score is None:
        raise CannotRun("no planted fault changed behaviour, so there is nothing to measure")
    raise Exit(1 if campaign.score < fail_under else 0)


def _show(campaign: Campaign) -> None:
    for finding in campaign.findings:
        if finding.verdict in ("survived", "aborted"):
            where = f"  (shows in {finding.case})" if finding.case else ""
            console.print(f"{finding.verdict.upper()} {finding.mutant.id}{where}")
    cells = Counter((finding.mutant.fault, finding.verdict) for finding in campaign.findings)
    table = Table("fault", *VERDICTS, box=None, padding=(0, 1, 0, 0))
    for fault in sorted({fault for fault, _ in cells}):
        table.add_row(fault, *(str(cells[fault, verdict]) for verdict in VERDICTS))
    counts = campaign.counts
    table.add_row("all", *(str(counts[verdict]) for verdict in VERDICTS))
    console.print(table)
    for reason, count in Counter(campaign.left_out.values()).items():
        console.print(f"Names left out: {count}, each of which {reason}.")
    if unusable := len(campaign.unusable_cases):
        console.print(f"Cases left out: {unusable}, which do not pass without a fault.")
    if campaign.score is not None:
        console.print(
            f"Caught {counts['caught']} of {counts['caught'] + counts['survived']} faults that "
            f"change behaviour ({campaign.score:.1f}%), in {len(campaign.entries)} API names. "
            f"No case exercises {counts['unexercised']} more."
        )
