"""The commands that read the spec and need no backend."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tensordict_spec import EDITIONS, SpecError, load
from tensordict_spec.lint import lint
from tensordict_spec.schema import schema_text

from ..backends import editions
from ..model.results import FORMAT, describe
from ..reports.terminal import printable
from . import options


def list_cases(
    select: options.Selection = None,
    profile: options.Profiles = None,
    edition: Annotated[
        str | None, Option(help=f"Only the cases of one of {', '.join(EDITIONS)}. Default: all.")
    ] = None,
    thorough: options.Thorough = False,
    json: options.JsonFile = None,
    spec: options.ExtraSpec = None,
) -> None:
    """List the ids of the cases."""
    chosen = EDITIONS[-1] if edition is None else editions.known(edition)
    cases = options.selected(load(spec or ()), select, profile, thorough, chosen)
    cases = [case for case in cases if edition is None or case.is_in(chosen)]
    if json:
        options.write_json(json, {"format": FORMAT, "cases": [describe(case) for case in cases]})
        print(f"{len(cases)} cases written to {json}")
    else:
        print("\n".join(case.id for case in cases))


def lint_spec(
    paths: Annotated[
        list[Path] | None, Argument(help="Files or folders to check. Default: the whole spec.")
    ] = None,
) -> None:
    """Check spec files. Exits 1 if they have a fault."""
    try:
        spec = load(paths or ())
        roots = [path.resolve() for path in paths or ()]
        names = [
            name
            for name, origin in spec.origins.items()
            if not roots or any(map(origin.source.path.resolve().is_relative_to, roots))
        ]
        problems = lint(spec, names)
    except SpecError as error:
        problems = list(error.problems)
    if problems:
        print(printable("\n".join(map(str, problems))))
        raise Exit(1)
    print(f"{len(names)} API names, no faults")


def print_schema() -> None:
    """Print the JSON Schema of spec files, for editors."""
    print(schema_text(), end="")
