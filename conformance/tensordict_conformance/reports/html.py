"""The report as one page. Results travel as JSON, and its script shows them only as text."""

from __future__ import annotations

import base64
import contextlib
import hashlib
import re
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tensordict_spec import Case, markup

from ..backends import Backend, resolve
from ..backends.target import Target
from ..model.errors import CannotRun
from .saved import BROKEN, Results, Verdict
from .scripts import script_for
from .table import Table, status_on, verdict_on
from .terminal import printable

PAGE = Path(__file__).with_name("page")
_DETAILS = ("source", "expected", "actual", "message", "output")


def page(table: Table) -> str:
    """A document that loads nothing from elsewhere."""
    style, script = ((PAGE / name).read_text("utf-8") for name in ("report.css", "report.js"))
    return render(
        "report.html",
        table=table,
        verdicts=get_args(Verdict),
        data=_Data(table).content(),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def badge(table: Table) -> str:
    """An SVG image with the first backend's score."""
    score = table.score(table.columns[0])
    share = score["pass"] / max(1, score.total() - score["untested"])
    return render(
        "badge.svg",
        label=" ".join(["tdspec", *(table.views if len(table.views) == 1 else ()), *table.kinds]),
        value=f"{score['pass']}/{score.total()} entries",
        colour="#1a7f37" if share == 1 else "#9a6700" if share >= 0.5 else "#cf222e",
    )


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(PAGE), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["printable"] = printable
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(template).render(values) + "\n"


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


class _Data:
    """What the page's script reads. Failures repeat each other, so a paragraph is stored once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._targets = [_Installed(column) for column in table.columns]
        self._paragraphs: dict[str, int] = {}

    def content(self) -> dict[str, Any]:
        table = self._table
        topics = [
            {"name": name, "title": table.title(name), "entries": [*map(self._entry, entries)]}
            for name, entries in table.topics.items()
        ]
        return {"topics": topics, "labels": table.labels, "paragraphs": list(self._paragraphs)}

    def _entry(self, name: str) -> dict[str, Any]:
        promises: dict[str, list[Case]] = {}
        for case in self._table.cases(name):
            promises.setdefault(case.id.partition("[")[0], []).append(case)
        views = {view: self._table.cases(name, view) for view in self._table.views}
        return {
            "name": name,
            "verdicts": {view: self._verdicts(cases) for view, cases in views.items() if cases},
            "promises": [self._promise(id, cases) for id, cases in promises.items()],
        }

    def _verdicts(self, cases: list[Case]) -> list[Verdict]:
        return [verdict_on(column, cases) for column in self._table.columns]

    def _promise(self, id: str, cases: list[Case]) -> dict[str, Any]:
        classes = " and ".join(cases[0].classes) if cases[0].type in ("raises", "warns") else ""
        text = f"`{classes}`: {cases[0].text}" if classes else cases[0].text
        return {
            "id": id,
            "profile": cases[0].profile,
            "text": self._text(text),
            "verdicts": self._verdicts(cases),
            "kinds": [case.id.removeprefix(id).strip("[]") for case in cases],
            "cells": [
                [self._outcome(column, target, case) for case in cases]
                for column, target in zip(self._table.columns, self._targets)
            ],
        }

    def _outcome(self, column: Results, target: Target, case: Case) -> dict[str, Any] | int:
        """0 for a pass, which most cases are."""
        status = status_on(column, case)
        if status in ("pass", None):
            return 0 if status else {"status": "not run"}
        details = {name: getattr(column.cases[case.id], name) for name in _DETAILS}
        if status in BROKEN and case.type not in ("", "crossed"):
            script = script_for(case, [target])
            details["script"] = re.sub(r"(?m)^sys\.path\[:0\] = .*\n", "", script)
        return {"status": status} | {
            key: self._stored(text) for key, text in details.items() if text
        }

    def _text(self, prose: str) -> list[str]:
        """Plain text and code by turns."""
        return [printable(content) for _, content in markup.spans(prose)]

    def _stored(self, text: str) -> list[int]:
        stored = self._paragraphs
        return [stored.setdefault(part, len(stored)) for part in printable(text).split("\n\n")]
