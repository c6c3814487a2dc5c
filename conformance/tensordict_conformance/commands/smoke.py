"""`tdspec run --smoke`: whether the plug-in itself is sound."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator
from pathlib import Path

from tensordict_spec import Spec
from tensordict_spec.case import matches

from ..backends import Backend
from ..model.results import Run
from ..reports import terminal
from ..running.runner import Runner

_IN_WORKER = "tensordict_conformance.checks.partial.smoke"


def is_sound(runner: Runner, spec: Spec, deviations: Path | None) -> bool:
    """Print what is right and what is wrong with the plug-in. No promise is tested."""
    backend = runner.target.backend
    terminal.show_identity(Run(runner.target.name, runner.identity()))
    runner.expect_deviations(spec, deviations)
    faults = {"the plug-in's attributes name things in the spec": "\n".join(_typos(backend, spec))}
    # The other kinds need a file format or a server, and their own cases try them.
    kinds = [name for name, kind in spec.kinds.items() if not kind.needs]
    kinds = ["dense"] if backend.kinds is None else [k for k in kinds if k in backend.kinds]
    faults |= runner.ask(f"{_IN_WORKER}:trials", kinds)
    if backend.offers is not None:
        listed = {name: e.paths for name, e in spec.entries.items() if name in backend.offers}
        absent = runner.ask(f"{_IN_WORKER}:absent", {k: v for k, v in listed.items() if v})
        fault = f"It has no {', '.join(absent)}." if absent else ""
        faults["the package has the names in `offers`"] = fault
    for title, fault in faults.items():
        line = (
            f"WRONG {title}\n{terminal.labelled({'cause': fault})}" if fault else f"ok    {title}"
        )
        terminal.console.print(line, style="red" if fault else None)
    sound = not any(faults.values())
    terminal.console.print("The plug-in is sound." if sound else "Mend these before a full run.")
    return sound


def _typos(backend: Backend, spec: Spec) -> Iterator[str]:
    for attribute in ("kinds", "offers"):
        if isinstance(getattr(backend, attribute), str):
            yield f"`{attribute}` is a string, and should be a list of them."
            return
    yield from _unknown("kinds", backend.kinds or (), spec.kinds)
    yield from _unknown("lacks", backend.lacks, spec.kinds)
    for traits in backend.lacks.values():
        yield from _unknown("lacks", [traits] if isinstance(traits, str) else traits, spec.traits)
    keywords = [f"{name}({key}=)" for name, e in spec.entries.items() for key in e.params]
    promises = [f"{name}::{key}" for name, e in spec.entries.items() for _, key, _ in e.items()]
    known = [*spec.entries, *keywords, *promises, *(f"{name}::signature" for name in spec.entries)]
    for attribute in ("offers", "unsupported"):
        globs = [glob.partition("[")[0] for glob in getattr(backend, attribute) or ()]
        yield from _unknown(attribute, [glob for glob in globs if "@" not in glob], known)


def _unknown(attribute: str, globs: Collection[str], known: Collection[str]) -> Iterator[str]:
    for glob in globs:
        if glob not in known and not any(matches(name, glob) for name in known):
            near = [name for name in known if name.endswith(f".{glob}")]
            near = near or difflib.get_close_matches(glob, known, 1)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            yield f"{glob!r} in `{attribute}` matches nothing.{hint}"
