"""From the results of several releases to the first from which each part of the spec holds."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tensordict_spec import Case, Entry, Spec, cases_of, signatures
from tensordict_spec.editions import series
from tensordict_spec.model import FORMAT

from .compact import one_a_line
from .saved import HOLDS, Results

# Whether something holds on a release, or None if its results do not say.
Test = Callable[[Results], bool | None]


def measured_text(spec: Spec, releases: Sequence[Results]) -> str:
    """The text of the spec's `measured.json`. `releases` go from the oldest to the newest."""
    entries = {name: tags for name in spec.entries if (tags := _tags(spec, name, releases))}
    versions = json.dumps([release.backend.version for release in releases])
    return (
        f'{{\n"format": {FORMAT},\n"releases": {versions},\n"entries": {one_a_line(entries)}\n}}\n'
    )


def _tags(spec: Spec, name: str, releases: Sequence[Results]) -> dict[str, Any]:
    entry = spec.entries[name]
    # A promise is judged on its first kind, which is the dense one wherever that applies.
    promises: dict[str, Case] = {}
    for case in cases_of(spec, [name]):
        if case.type not in ("signature", "example"):
            promises.setdefault(case.id.partition("::")[2].partition("[")[0], case)
    since = {
        key: _first(_before_withdrawal(case, releases), _all_hold([case]))
        for key, case in promises.items()
    }
    holding = [promises[key] for key, version in since.items() if version]
    holding = [case for case in holding if not case.until_edition]
    evidence = []
    if entry.paths:
        evidence.append(_first(releases, _has(name)))
    # A release may keep a property's value on each instance, where no look at the class finds it.
    if not entry.paths or entry.type == "property":
        evidence.append(_first(releases, _any_holds(promises.values())))
    added = min(filter(None, evidence), key=_order, default=None)
    params = {key: _first(releases, _takes(entry, key, holding, added)) for key in entry.params}
    tags = {"added": added, "params": _by_release(params), "promises": _by_release(since)}
    return {key: value for key, value in tags.items() if value}


def _first(releases: Sequence[Results], holds: Test) -> str | None:
    """The oldest release such that it holds there and on each later one, if that is known."""
    first = None
    for release in reversed(releases):
        if not (found := holds(release)):
            return None if found is None else first
        first = release.backend.version
    return first


def _before_withdrawal(case: Case, releases: Sequence[Results]) -> Sequence[Results]:
    last = case.until_edition
    return [one for one in releases if not last or series(one.backend.version) <= series(last)]


def _has(name: str) -> Test:
    """A release's names are those that the spec had when it was measured."""

    def has(release: Results) -> bool | None:
        was_asked = release.names and f"{name}::signature" in release.cases
        return name in release.names or (False if was_asked else None)

    return has


def _any_holds(cases: Iterable[Case]) -> Test:
    tests = [_all_hold([case]) for case in cases]

    def holds(release: Results) -> bool | None:
        found = {test(release) for test in tests}
        return True in found or (None if None in found else False)

    return holds


def _all_hold(cases: Iterable[Case]) -> Test:
    def holds(release: Results) -> bool | None:
        statuses = {
            release.cases[c.id].status if c.id in release.cases else "skipped" for c in cases
        }
        if statuses - {*HOLDS, "skipped", "timeout"}:
            return False
        return statuses.issubset(HOLDS) or None

    return holds


def _takes(entry: Entry, param: str, holding: list[Case], added: str | None) -> Test:
    """A release takes a parameter that it names, or whose promises hold through `**kwargs`."""
    slot = next((s for s in signatures.parse(entry.signature or "()") if s.name == param), None)
    optional = slot is not None and slot.default is not None
    passing = [case for case in holding if re.search(rf"\b{re.escape(param)}=", case.code)]

    def takes(release: Results) -> bool | None:
        if added is None:
            return None
        names = release.names.get(entry.name, None if entry.paths else ["*"])
        if names is None or param in names:
            return names is not None
        if optional and "*" not in names:
            return False
        if passing:
            return _all_hold(passing)(release)
        # What has no default is as old as the entry, whatever a release calls it.
        return None if optional else _order(release.backend.version) >= _order(added)

    return takes


def _order(version: str) -> list[int]:
    return [*map(int, version.split("."))]


def _by_release(since: dict[str, str | None]) -> dict[str, str]:
    versions = sorted(set(filter(None, since.values())), key=_order)
    return {v: " ".join(key for key in since if since[key] == v) for v in versions}
