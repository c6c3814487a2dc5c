"""`tdspec try`."""

from __future__ import annotations

import sys
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text
from typer import Argument, Exit, Option

from ..backends.target import Target
from ..model.errors import CannotRun
from ..reports.terminal import console, printable
from ..running.collect import read_source
from ..running.runner import DEFAULT_TIMEOUT
from ..snippets.launch import Attempt, attempt

_NARROWEST = 36


def try_script(
    script: Annotated[
        Path, Argument(help="A Python file, or - for standard input.", allow_dash=True)
    ],
    backends: Annotated[
        list[str], Option("--backend", "-b", help="A backend, as for `run`. Repeatable.")
    ],
    timeout: Annotated[
        float, Option(min=0.1, help="Seconds that the script may take on each backend.")
    ] = DEFAULT_TIMEOUT,
) -> None:
    """Run a script on several backends, and compare its output. Exits 1 if they differ."""
    is_piped = str(script) == "-"
    source = sys.stdin.read() if is_piped else read_source(script)
    name = "<stdin>" if is_piped else str(script)
    try:
        compile(source, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None) or 1
        raise CannotRun(f"{name}:{line}: this is not valid Python: {error.args[0]}") from None
    with tempfile.TemporaryDirectory(prefix="tdspec-", ignore_cleanup_errors=True) as scratch:
        targets = [Target(backend, Path(scratch)) for backend in dict.fromkeys(backends)]
        attempts = [attempt(target, name, source, timeout) for target in targets]
    groups: dict[str, list[Attempt]] = {}
    for result in attempts:
        groups.setdefault(result.compared, []).append(result)
    _show(list(groups.values()))
    raise Exit(1 if len(groups) > 1 else 0)


def _show(groups: list[list[Attempt]]) -> None:
    headings = [[printable(result.label) for result in group] for group in groups]
    bodies = [printable(group[0].shown).expandtabs() for group in groups]
    share = (console.width - 3 * (len(groups) - 1)) // len(groups)
    longest = max(cell_len(line) for body in bodies for line in body.split("\n"))
    if len(groups) == 1 or share < min(_NARROWEST, longest):
        for names, body in zip(headings, bodies):
            console.print(f"== {', '.join(names)}", style="bold")
            console.print(body)
    else:
        table = Table(box=box.MINIMAL, show_edge=False, pad_edge=False)
        for names in headings:
            table.add_column(Text("\n".join(names)), overflow="fold")
        # A row for each line keeps the columns level where one wraps.
        for row in zip_longest(*(body.split("\n") for body in bodies), fillvalue=""):
            style = "yellow" if len(set(row)) > 1 else ""
            table.add_row(*(Text(line, style) for line in row))
        console.print(table, soft_wrap=False)
    count = sum(map(len, groups))
    if count > 1:
        agree = f"All {count} backends agree."
        console.print(agree if len(groups) == 1 else f"{len(groups)} results on {count} backends.")
