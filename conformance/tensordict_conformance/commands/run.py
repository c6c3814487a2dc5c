"""`tdspec run`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from tensordict_spec import load

from ..backends import editions
from ..backends.known import MENDS
from ..backends.upstream import shipped
from ..model.errors import CannotRun
from ..model.last_failed import last_failed as failed_before
from ..model.last_failed import remember_failures
from ..model.missing import next_steps
from ..model.results import Run
from ..reports import terminal
from ..reports.causes import Finding, failures_in
from ..reports.causes.examples import Example, examples_of
from ..reports.compact import compact_text
from ..reports.files import results_of
from ..reports.html import page
from ..reports.junit import junit as junit_text
from ..reports.known_update import Listing
from ..reports.scripts import SCRIPTS, save_scripts
from ..reports.table import Table
from ..running.runner import DEFAULT_TIMEOUT, Runner
from . import options, progress
from .smoke import is_sound


def run(
    backend: options.BackendName = "reference",
    select: options.Selection = None,
    exclude: Annotated[
        list[str] | None,
        Option("--exclude", "-x", help="Leave out what --select would take for this. Repeatable."),
    ] = None,
    kind: Annotated[
        list[str] | None, Option(help="Leave out the cases on other kinds. Repeatable.")
    ] = None,
    smoke: Annotated[
        bool, Option("--smoke", help="Run no case: only check that the plug-in is sound.")
    ] = False,
    profile: options.Profiles = None,
    edition: options.Edition = None,
    thorough: options.Thorough = False,
    json: options.JsonFile = None,
    compact: Annotated[
        Path | None, Option(help="Write the results in brief, in a form fit to commit.")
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
        Path | None, Option(help="Bring the known deviations in this file or folder up to date.")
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
        if smoke:
            raise Exit(0 if is_sound(runner, loaded, deviations) else 1)
        cases = options.selected(loaded, select, profile, thorough or last_failed, runner.edition)
        cases = options.narrowed(loaded, cases, kind, exclude)
        if peer and not (cases := [case for case in cases if case.ranks > 1]):
            raise CannotRun("--peer needs cases with several ranks, and the selection has none")
        if last_failed:
            failed = failed_before(backend, peer, runner.target.device)
            if not (cases := [case for case in cases if case.id in failed]):
                raise CannotRun(f"no failure of {backend!r} is on record for this selection")
        runner.expect_deviations(loaded, deviations)
        listing = Listing(write_deviations) if write_deviations else None
        outcome = progress.run_with_progress(runner, cases)
        outcome.edition = runner.edition
    if listing:
        for file, text in listing.updated(runner.deviations, outcome).items():
            options.write_text(file, text)
    examples = examples_of(outcome)
    scripted = {example.case.id for example in examples}
    outcome.results = save_scripts(outcome.results, runner.targets, scripts, scripted)
    remember_failures(outcome)
    if compact:
        options.write_text(compact, compact_text(results_of(outcome)))
    if junit:
        options.write_text(junit, junit_text(outcome))
    if html:
        options.write_text(html, page(Table([results_of(outcome)], loaded)))
    if edition is None and not peer:
        version = runner.target.backend.edition or outcome.identity.version
        line = editions.announcement(runner.edition, version)
        terminal.console.print(terminal.printable(line))
    _show_inherited(runner.default_deviations, outcome)
    report(outcome, show, json, examples)


def _show_inherited(listing: Path | None, outcome: Run) -> None:
    if listing and listing in shipped().values():
        terminal.console.print(f"Starting from the known deviations of {listing.name}.")
    for case, result in outcome.results:
        if result.status == "pass" and result.message.startswith(MENDS):
            terminal.console.print(terminal.printable(f"MENDED {case.id}"), style="green")


def report(
    outcome: Run, show: int, json: Path | None, examples: list[Example] | None = None
) -> None:
    """Print and save the results, and exit with the status that they earn.

    Without `examples`, each failure stands for itself.
    """
    terminal.show_identity(outcome)
    if examples is None:
        examples = [Example(pair[0], Finding(failures_in([pair]))) for pair in outcome.wrong]
    _show_findings(outcome, examples, show)
    if steps := next_steps(result.message for _, result in outcome.results):
        terminal.console.print("\n  ".join(["\nWhat to write next:", *steps]))
    terminal.show_summary(outcome)
    if json:
        options.write_json(json, outcome.to_json())
    if outcome.counts.keys() <= {"skipped", "unsupported"}:
        raise CannotRun("none of the selected cases could run")
    raise Exit(1 if outcome.wrong else 0)


def _show_findings(outcome: Run, examples: list[Example], show: int) -> None:
    results = {case.id: result for case, result in outcome.wrong}
    for number, example in enumerate(examples):
        print_one = terminal.show_finding if number < show else terminal.show_finding_briefly
        print_one(example.case, results[example.case.id], example.finding)
    if scripts := [path for e in examples[show:] if (path := results[e.case.id].script)]:
        terminal.console.print(terminal.printable(f"Scripts are in {Path(scripts[0]).parent}"))
    if len(examples) < len(results):
        terminal.console.print(f"\nLikely causes of the {len(results)} failures: {len(examples)}")
