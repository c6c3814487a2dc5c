"""`tdspec take-in`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tensordict_spec import EDITIONS, Case, Spec, load
from tensordict_spec.editions import edition_of

from ..backends import resolve
from ..model import network
from ..model.errors import CannotRun
from ..model.results import UNEXPLAINED, Result, Run
from ..reports import Results, read_results, releases
from ..reports.reuse import is_from, reusable
from ..reports.terminal import console, printable
from ..running.runner import DEFAULT_TIMEOUT, Runner
from . import options, progress


def take_in(
    old: Annotated[str, Argument(help="The last release that the spec knows, as a backend.")],
    new: Annotated[str, Argument(help="The new release, such as pypi:tensordict==0.17.0.")],
    out: Annotated[Path, Option(help="The folder to write to.")] = Path(".tdspec", "take-in"),
    results: Annotated[
        list[Path] | None, Option(help="A --json file of either, to save running it. Repeatable.")
    ] = None,
    select: options.Selection = None,
    crossed: Annotated[bool, Option(help="Whether to try the samples in situations.")] = True,
    spec: options.ExtraSpec = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """List what a new release of upstream changes, and draft its known deviations."""
    drafts = out / "deviations"
    if drafts.exists():
        raise CannotRun(f"{drafts} holds an earlier draft: move it, or give another --out")
    saved = [read_results(path) for path in results or ()]
    resolve(new).search_path()  # A wrong name should not wait for the end of the first run.
    loaded = load(spec or ())
    selected = options.selected(loaded, select, None)
    cases = [*_confined(loaded, (case for case in selected if crossed or case.type != "crossed"))]
    if not cases:
        raise CannotRun("the selection has only cases that this command leaves out")
    interfaces, runs = [], []
    for side, name in (("old", old), ("new", new)):
        with Runner(name, jobs=jobs, timeout=timeout, every_edition=True) as runner:
            interfaces.append(runner.ask("tensordict_conformance.checks.public:interface"))
            runs.append(_run(runner, cases, saved))
        options.write_json(out / f"{side}.json", runs[-1].to_json())
    before, after = runs
    console.print(printable(f"From {before.identity.version} to {after.identity.version}"))
    changed = releases.interface_changes(*interfaces) | releases.result_changes(before, after)
    for heading, lines in changed.items():
        console.print(f"\n{heading} ({len(lines)})", style="bold")
        for line in lines:
            console.print(printable(f"  {line}"))
    differences = "".join(f"{line}\n" for line in releases.docstring_diff(*interfaces))
    options.write_text(out / "docstrings.diff", printable(differences))
    listing = resolve(old).deviations(before.identity.version)
    files = releases.drafted_deviations(listing, after, after.edition or EDITIONS[-1])
    for file, text in files.items():
        options.write_text(drafts / file, text)
    unexplained = [file for file, text in files.items() if UNEXPLAINED in text]
    console.print(f"\n{len(cases)} cases. Skipped on the new release: {after.counts['skipped']}.")
    console.print(printable(f"{out} has both results, docstrings.diff and the drafted deviations."))
    if unexplained:
        console.print(printable(f"Reasons are missing in {', '.join(sorted(unexplained))}."))


def _confined(spec: Spec, cases: Iterable[Case]) -> Iterator[Case]:
    """A release that nobody has tried may turn to Redis's default address. Let it find none.

    Each worker gets a network of its own for that, in which several ranks could not meet.
    """
    private = spec.probes([network.REQUIREMENT])
    for case in cases:
        if "redis" not in case.requirements:
            yield case
        elif case.ranks == 1:
            yield replace(case, requirements=private | case.requirements)


def _run(runner: Runner, cases: list[Case], saved: list[Results]) -> Run:
    identity = runner.identity()
    edition = edition_of(identity.version) or EDITIONS[-1]
    found: dict[str, Result] = {}
    for results in saved:
        if is_from(results, identity):
            found |= reusable(results, cases)
    ran = progress.run_with_progress(runner, [case for case in cases if case.id not in found])
    found |= {case.id: result for case, result in ran.results}
    listed = [(case.at(edition), found[case.id]) for case in cases]
    return Run(ran.backend, identity, listed, edition=edition)
