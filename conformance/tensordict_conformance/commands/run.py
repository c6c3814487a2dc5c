"""`tdspec run`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from tensordict_spec import load

from .. import editions, terminal
from ..backends.upstream import shipped
from ..errors import CannotRun
from ..known import MENDS, listed_in, updated_deviations
from ..last_failed import last_failed as failed_before
from ..last_failed import remember_failures
from ..reports.compact import compact_text
from ..reports.files import results_of
from ..reports.html import page
from ..reports.junit import junit as junit_text
from ..reports.table import Table
from ..results import Run
from ..runner import DEFAULT_TIMEOUT, Runner
from ..scripts import SCRIPTS, save_scripts
from . import options


def run(
    backend: options.BackendName = "reference",
    select: options.Selection = None,
    profile: options.Profiles = None,
    edition: options.Edition = None,
    thorough: options.Thorough = False,
    json: options.JsonFile = None,
    compact: Annotated[
        Path | None, Option(help="Write the statuses alone, in a form fit to commit.")
    ] = None,
    junit: Annotated[Path | None, Option(help="Write the results as JUnit XML.")] = None,
    html: Annotated[Path | None, Option(help="Write the results as a page.")] = None,
    last_failed: Annotated[
        bool, Option("--last-failed", "--lf", help="Only the cases that this backend last failed.")
    ] = False,
    deviations: Annotated[
        Path | None,
        Option(help="Known deviations, or a shipped list's name, in place of the default."),
    ] = None,
    write_deviations: Annotated[
        Path | None, Option(help="Write the known deviations, brought up to date, to this file.")
    ] = None,
    spec: options.ExtraSpec = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    show: options.Show = 20,
    device: Annotated[
        str | None, Option(help="Make tensors on this device, such as cuda, by default.")
    ] = None,
    peer: Annotated[
        str | None, Option(help="Run the multi-rank cases, with this backend on the odd ranks.")
    ] = None,
    scripts: Annotated[Path, Option(help="Where to write a script for each failure.")] = SCRIPTS,
) -> None:
    """Run the conformance suite. Exits 0 if the backend conforms, 1 if not, 2 if it cannot run."""
    with Runner(
        backend, peer=peer, device=device, jobs=jobs, timeout=timeout, edition=edition
    ) as runner:
        loaded = load(spec or ())
        cases = options.selected(loaded, select, profile, thorough or last_failed, runner.edition)
        if peer and not (cases := [case for case in cases if case.ranks > 1]):
            raise CannotRun("--peer needs cases with several ranks, and the selection has none")
        if last_failed:
            failed = failed_before(backend, peer, runner.target.device)
            if not (cases := [case for case in cases if case.id in failed]):
                raise CannotRun(f"no failure of {backend!r} is on record for this selection")
        runner.expect_deviations(loaded, deviations)
        kept = listed_in(write_deviations) if write_deviations else {}
        outcome = terminal.run_with_progress(runner, cases)
        outcome.edition = runner.edition
    if write_deviations:
        text = updated_deviations({**runner.deviations, **kept}, outcome.results)
        options.write_text(write_deviations, text)
    outcome.results = save_scripts(outcome.results, runner.targets, scripts)
    remember_failures(outcome)
    if compact:
        options.write_text(compact, compact_text(results_of(outcome)))
    if junit:
        options.write_text(junit, junit_text(outcome))
    if html:
        options.write_text(html, page(Table([results_of(outcome)], loaded)))
    if edition is None and not peer:
        line = editions.announcement(runner.edition, outcome.identity.version)
        terminal.console.print(terminal.printable(line))
    _show_inherited(runner.default_deviations, outcome)
    report(outcome, show, json)


def _show_inherited(listing: Path | None, outcome: Run) -> None:
    if listing and listing in shipped().values():
        terminal.console.print(f"Starting from the known deviations of {listing.name}.")
    for case, result in outcome.results:
        if result.status == "pass" and result.message.startswith(MENDS):
            terminal.console.print(terminal.printable(f"MENDED {case.id}"), style="green")


def report(outcome: Run, show: int, json: Path | None) -> None:
    """Print and save the results, and exit with the status that they earn."""
    terminal.show_identity(outcome)
    for case, result in outcome.wrong[:show]:
        terminal.show_failure(case, result)
    for case, result in outcome.wrong[show:]:
        terminal.console.print(terminal.printable(f"{result.status.upper()} {case.id}"))
    if scripts := [result.script for _, result in outcome.wrong[show:] if result.script]:
        terminal.console.print(terminal.printable(f"Scripts are in {Path(scripts[0]).parent}"))
    terminal.show_summary(outcome)
    if json:
        options.write_json(json, outcome.to_json())
    if outcome.counts.keys() <= {"skipped", "unsupported"}:
        raise CannotRun("none of the selected cases could run")
    raise Exit(1 if outcome.wrong else 0)
