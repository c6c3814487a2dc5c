"""`tdspec report`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tensordict_spec import load

from ..model.errors import CannotRun
from ..reports import Results, read_matrix, read_results
from ..reports.html import badge as badge_text
from ..reports.html import page
from ..reports.markdown import markdown as markdown_text
from ..reports.table import Table
from ..reports.terminal import printable
from . import options


def report(
    files: Annotated[list[Path], Argument(help="Results files, or folders of them.")],
    html: Annotated[
        Path | None, Option("--html", "-o", help="The page. Default, if alone: report.html.")
    ] = None,
    markdown: Annotated[Path | None, Option(help="Write a summary in Markdown.")] = None,
    badge: Annotated[Path | None, Option(help="Write the first file's score as SVG.")] = None,
    profile: options.Profiles = None,
    kind: Annotated[
        list[str] | None, Option(help="Leave out the cases on other kinds. Repeatable.")
    ] = None,
    spec: options.ExtraSpec = None,
) -> None:
    """Compare saved results in one page, in Markdown or in a badge."""
    if not (html or markdown or badge):
        html = Path("report.html")
    forms = ((html, page), (markdown, markdown_text), (badge, badge_text))
    outputs = [(path, form) for path, form in forms if path]
    for path, _ in outputs:
        if path.resolve() in {file.resolve() for file in files}:
            raise CannotRun(f"{path} is one of the results files, and would be lost")
    columns = [results for path in files for results in _read(path)]
    table = Table(columns, load(spec or ()), profile or (), kind or ())
    for label, column in zip(table.labels, columns):
        score = table.score(column)
        counts = ", ".join(f"{count} {word}" for word, count in score.most_common())
        print(printable(f"{label}: {score.total()} API names: {counts}"))
    for path, form in outputs:
        options.write_text(path, form(table))
        print(printable(f"Wrote {path}"))


def _read(path: Path) -> list[Results]:
    if found := read_matrix(path) if path.is_dir() else [read_results(path)]:
        return found
    raise CannotRun(f"{path} holds no .json file")
