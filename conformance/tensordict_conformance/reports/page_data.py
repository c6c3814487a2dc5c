"""What the script of the report's page reads."""

from __future__ import annotations

import contextlib
import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from tensordict_spec import Case, markup

from ..backends import Backend, resolve
from ..backends.target import Target
from ..model.errors import CannotRun
from .explain import explain
from .saved import BROKEN, Results
from .scripts import script_for
from .table import Table, counts_on
from .terminal import printable


@dataclass(frozen=True)
class SiteLinks:
    """The URLs of a site that documents the spec, as seen from the report."""

    trail: Mapping[str, str] = field(default_factory=dict)  # The pages above it, by title.
    names: Mapping[str, str] = field(default_factory=dict)
    situations: Mapping[str, str] = field(default_factory=dict)


class _Installed(Target):
    """A backend as a reader of the page has it: importable. Nothing is installed or started."""

    def __init__(self, results: Results) -> None:
        self.name, self.device, self.folders = results.backend.name, results.device, []
        self.backend = Backend()
        with contextlib.suppress(CannotRun):
            if ":" not in self.name:
                self.backend = resolve(self.name)
        if self.backend.package == "tensordict":
            self.backend.package = results.backend.package


class _Pool:
    """Values that repeat are stored once, and go by their positions."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._positions: dict[str, int] = {}

    def add(self, value: Any) -> int:
        key = value if isinstance(value, str) else json.dumps(value)
        position = self._positions.setdefault(key, len(self.values))
        if position == len(self.values):
            self.values.append(value)
        return position


class PageData:
    def __init__(self, table: Table, links: SiteLinks) -> None:
        self._table, self._links = table, links
        self._targets = [_Installed(column) for column in table.columns]
        self._paragraphs, self._outcomes, self._sentences = _Pool(), _Pool(), _Pool()

    def content(self) -> dict[str, Any]:
        table = self._table
        topics = [
            {"name": name, "title": table.title(name), "entries": [*map(self._entry, entries)]}
            for name, entries in table.topics.items()
        ]
        return {
            "topics": topics,
            "labels": [*map(printable, table.labels)],
            "situations": dict(self._links.situations),
            "paragraphs": self._paragraphs.values,
            "outcomes": self._outcomes.values,
            "sentences": self._sentences.values,
        }

    def _entry(self, name: str) -> dict[str, Any]:
        promises: dict[str, list[Case]] = {}
        for case in self._table.cases(name):
            promises.setdefault(case.id.partition("[")[0], []).append(case)
        return {
            "name": name,
            "url": self._links.names.get(name),
            "promises": [self._promise(id, cases) for id, cases in promises.items()],
        }

    def _promise(self, id: str, cases: list[Case]) -> dict[str, Any]:
        first, columns = cases[0], self._table.columns
        classes = " and ".join(first.classes) if first.type in ("raises", "warns") else ""
        text = f"`{classes}`: {first.text}" if classes else first.text
        profiles = [self._table.as_run(column, first).profile for column in columns]
        return {
            "key": id.partition("::")[2],
            "profile": first.profile,
            **({"profiles": profiles} if set(profiles) != {first.profile} else {}),
            # Plain text and code by turns.
            "text": self._sentences.add([printable(part) for _, part in markup.spans(text)]),
            "kinds": [case.kind or "" for case in cases],
            "cells": [self._cells(*pair, cases) for pair in zip(columns, self._targets)],
        }

    def _cells(self, column: Results, target: Target, cases: list[Case]) -> list[int]:
        """The outcome of each case. Kinds that did the same share one, and its script."""
        shared: dict[tuple[str, ...], int] = {}
        cells = []
        for case in cases:
            status, facts = self._facts(column, case)
            if (key := (status, *facts.values())) not in shared:
                facts |= _repeat(case, target) if status in BROKEN else {}
                stored = {name: self._stored(text) for name, text in facts.items() if text}
                shared[key] = self._outcomes.add({"status": status} | stored)
            cells.append(shared[key])
        return cells

    def _facts(self, column: Results, case: Case) -> tuple[str, dict[str, str]]:
        outcome = column.cases.get(case.id)
        if outcome is None:
            return "not run", {}
        if not counts_on(column, case):  # No figure counts it, so no filter may list it.
            return "not run", {"reason": outcome.message}
        if outcome.status not in BROKEN:
            return outcome.status, {"reason": outcome.message}
        told = explain(self._table.as_run(column, case), outcome, column, self._table.columns)
        return outcome.status, asdict(told) | {"output": outcome.output}

    def _stored(self, text: str) -> list[int]:
        return [self._paragraphs.add(part) for part in printable(text).split("\n\n")]


def _repeat(case: Case, target: Target) -> dict[str, str]:
    """How to see the failure again. The script of a crossed case is too long to carry."""
    if case.type == "crossed":
        return {"command": shlex.join(["tdspec", "run", "-b", target.name, "-s", case.id])}
    if not case.type:  # Its check is not in the installed spec.
        return {}
    return {"script": re.sub(r"(?m)^sys\.path\[:0\] = .*\n", "", script_for(case, [target]))}
