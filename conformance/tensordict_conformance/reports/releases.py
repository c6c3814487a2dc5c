"""What a new release of upstream changes, and what that asks of the spec and the deviations."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping
from pathlib import Path

from tensordict_spec import Case

from ..backends.known import read_deviations
from ..model.results import UNEXPLAINED, Run
from .changes import changes, compared
from .files import results_of
from .known_update import deviations_text
from .saved import BROKEN

# For each public name, its signature and its docstring.
Interface = Mapping[str, list[str]]


def interface_changes(old: Interface, new: Interface) -> dict[str, list[str]]:
    """The lines under each heading."""
    both = sorted(old.keys() & new.keys())
    return {
        "Names added": sorted(new.keys() - old.keys()),
        "Names removed": sorted(old.keys() - new.keys()),
        "Signatures changed": [
            f"{name}{old[name][0]} -> {new[name][0]}"
            for name in both
            if old[name][0] != new[name][0]
        ],
        "Docstrings changed": [name for name in both if old[name][1] != new[name][1]],
    }


def docstring_diff(old: Interface, new: Interface) -> Iterator[str]:
    for name in sorted(old.keys() | new.keys()):
        before, after = (side.get(name, ["", ""])[1].splitlines() for side in (old, new))
        yield from difflib.unified_diff(before, after, f"old/{name}", f"new/{name}", lineterm="")


def result_changes(old: Run, new: Run) -> dict[str, list[str]]:
    """The promises whose result changed, each with its kinds, by what there is to do about them."""
    before, after = results_of(old), results_of(new)
    cases = {case.id: case for case, _ in old.results}
    headings = {
        "broken": "No longer hold: explain the deviation, or mark `until_edition`",
        "lost": "Hardened, and no longer hold",
        "standard": "Hardened, and now hold on every kind: mark `standard_from`",
        "partly": "Hardened, and now hold on more kinds",
        "mended": "Now hold",
        "marked": "Changed, and already marked",
        "different": "Fail in another way",
    }
    found: dict[str, list[str]] = {heading: [] for heading in headings.values()}
    for change in changes(compared(before, after), cases):
        case = cases[change.pairs[0][0].id]
        is_hardened = case.profile == "hardened" and not case.standard_from
        is_lost = change.direction in ("broken", "dropped")
        if case.until_edition if is_lost else case.from_edition or case.standard_from:
            group = "marked"
        elif is_lost:
            group = "lost" if is_hardened else "broken"
        elif change.direction == "different":
            group = "different"
        elif is_hardened:
            still_fails = any(kind.status in BROKEN for kind in after.promises[change.promise])
            group = "partly" if still_fails else "standard"
        else:
            group = "mended"
        kinds = f"[{','.join(change.kinds)}]" if change.kinds else ""
        found[headings[group]].append(change.promise + kinds)
    return {heading: sorted(lines) for heading, lines in found.items()}


def drafted_deviations(listing: Path | None, run: Run, edition: str) -> dict[str, str]:
    """The text of each file of the new release's list, by name.

    It is the old release's list less what now passes, and with the further failures unexplained.
    """
    files = [] if listing is None else [listing] if listing.is_file() else listing.glob("*.yaml")
    reasons = {file.name: read_deviations(file, lambda id: True) for file in files}
    known = {id for listed in reasons.values() for id in listed}
    for case, result in run.results:
        if result.status in BROKEN and case.id not in known and _is_asked(case, edition):
            name = "situations" if case.type == "crossed" else case.topic
            reasons.setdefault(f"{name}.yaml", {})[case.id] = UNEXPLAINED
    gone = {
        case.id
        for case, result in run.results
        if result.status == "pass" or not case.is_in(edition)
    }
    kept = {
        name: {id: reason for id, reason in listed.items() if id not in gone}
        for name, listed in reasons.items()
    }
    return {name: deviations_text(listed, {}) for name, listed in kept.items() if listed}


def _is_asked(case: Case, edition: str) -> bool:
    """Upstream does not answer to the hardened profile."""
    return case.is_in(edition) and case.at(edition).profile != "hardened"
