"""`tdspec coverage`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from tensordict_spec import load

from ..model.errors import CannotRun
from ..model.results import FORMAT
from ..reports.terminal import printable
from ..running.gaps import gaps
from ..running.runner import Runner
from . import options


def coverage(
    backend: options.BackendName = "reference",
    select: options.Names = None,
    json: Annotated[Path | None, Option("--json", help="Write the lists to this file.")] = None,
    spec: options.ExtraSpec = None,
) -> None:
    """List a backend's public names, parameters and Raises clauses that the spec leaves out.

    Exits 1 if there are any.
    """
    with Runner(backend) as runner:
        loaded = load(spec or ())
        docstrings = runner.ask("tensordict_conformance.checks.public:docstrings")
        identity = runner.identity()
    if not docstrings:
        raise CannotRun(f"the backend {backend!r} has no public name in an `__all__`")
    names = sorted(options.named(docstrings, select, loaded))
    found = [g for name in names for g in gaps(name, docstrings[name], loaded.entries.get(name))]
    for gap in found:
        print(printable(str(gap)))
    covered = sum(name in loaded.entries for name in names)
    print(f"{covered} of {len(names)} public names are in the spec; {len(found)} gaps")
    if json:
        content = {"format": FORMAT, "backend": {"name": backend, **asdict(identity)}}
        options.write_json(json, content | {"names": names, "gaps": [g._asdict() for g in found]})
    raise Exit(1 if found else 0)
