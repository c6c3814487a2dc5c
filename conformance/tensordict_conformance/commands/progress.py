"""A run with a progress bar."""

from __future__ import annotations

from collections.abc import Sequence

from rich.progress import MofNCompleteColumn, Progress

from tensordict_spec import Case

from ..model.results import Run
from ..reports.terminal import console
from ..running.runner import Runner


def run_with_progress(runner: Runner, cases: Sequence[Case]) -> Run:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Running", total=len(cases))
        return runner.run(cases, lambda case, result: bar.advance(task))
