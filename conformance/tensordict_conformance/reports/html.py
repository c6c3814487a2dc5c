"""The report as one page. Results travel as JSON, and its script shows them only as text."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .page_data import PageData, SiteLinks
from .saved import Verdict
from .table import ALL, Table
from .terminal import printable

PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("filters.js", "rows.js", "controls.js")


def page(table: Table, links: SiteLinks | None = None) -> str:
    """A document that loads nothing from elsewhere."""
    links = links or SiteLinks()
    script = "\n".join((PAGE / name).read_text("utf-8") for name in _SCRIPTS)
    return render(
        "report.html",
        table=table,
        verdicts=get_args(Verdict),
        options=_options(table),
        trail=links.trail,
        data=PageData(table, links).content(),
        style=(PAGE / "report.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _options(table: Table) -> dict[str, list[tuple[str, str]]]:
    """What each filter offers, as the value in the URL and its text."""
    used = {case.kind for cases in table.rows.values() for case in cases if case.kind}
    kinds = [kind for kind in table.spec.kinds if kind in used] + sorted(used - {*table.spec.kinds})
    shown = [("failing", "wrong or unsupported"), *((word, word) for word in get_args(Verdict))]
    return {
        "topic": [(topic, table.title(topic)) for topic in table.topics],
        "profile": [(view, view) for view in table.views if view != ALL],
        "kind": [(kind, kind) for kind in kinds],
        "backend": [(label, label) for label in table.labels],
        "show": shown + [("differences", "differences")] * (len(table.columns) > 1),
    }


def badge(table: Table) -> str:
    """An SVG image with the first backend's score."""
    score = table.score(table.columns[0])
    share = score["pass"] / max(1, score.total() - score["untested"])
    return render(
        "badge.svg",
        label=" ".join(["tdspec", *(table.views if len(table.views) == 1 else ()), *table.kinds]),
        value=f"{score['pass']}/{score.total()} names",
        colour="#1a7f37" if share == 1 else "#9a6700" if share >= 0.5 else "#cf222e",
    )


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(PAGE), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["printable"] = printable
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(template).render(values) + "\n"
