"""The `tdspec` command."""

from __future__ import annotations

import io
import signal
import sys

import typer

from tensordict_spec import SpecError

from .commands import (
    causes,
    coverage,
    diff,
    doctest,
    fuzz,
    inspect_spec,
    mutate,
    new_backend,
    report,
    run,
    show,
    take_in,
    try_script,
)
from .model.errors import CannotRun
from .reports.terminal import printable

app = typer.Typer(
    help="Read the TensorDict spec, and hold a backend to it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("run")(run.run)
app.command("report")(report.report)
app.command("diff")(diff.diff)
app.command("causes")(causes.causes)
app.command("try")(try_script.try_script)
app.command("mutate")(mutate.mutate)
app.command("new-backend")(new_backend.new_backend)
app.command("list")(inspect_spec.list_cases)
app.command("show")(show.show)
app.command("schema")(inspect_spec.print_schema)
app.command("lint")(inspect_spec.lint_spec)
app.command("doctest")(doctest.doctest)
app.command("coverage")(coverage.coverage)
app.command("take-in")(take_in.take_in)
app.command("fuzz")(fuzz.fuzz)


def main() -> None:
    # Exit through the `finally` blocks that end the workers.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="tdspec")
    except (CannotRun, SpecError) as error:
        prefix = "tdspec: " if isinstance(error, CannotRun) else ""
        print(printable(f"{prefix}{error}"), file=sys.stderr)
        sys.exit(2)
