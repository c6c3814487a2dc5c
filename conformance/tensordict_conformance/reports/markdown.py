"""The report as Markdown, for a pull request or the summary of a CI job."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from .saved import BROKEN, Results, Verdict
from .table import Table, status_on
from .terminal import printable

# Sites cut long comments short. The page has every failure.
_MOST_LISTED = 50


def markdown(table: Table) -> str:
    verdicts = get_args(Verdict)
    named = list(zip(map(_code, table.labels), table.columns))
    scores = [
        [label, _code(view), _share(score), *(str(score[word]) for word in verdicts[1:])]
        for label, column in named
        for view in table.views
        for score in [table.score(column, view)]
    ]
    topics = [
        [_code(topic), *(_share(table.score(column, entries=entries)) for _, column in named)]
        for topic, entries in table.topics.items()
    ]
    blocks = [
        "# TensorDict conformance",
        "Scores count API names. A name passes if all its cases do."
        + (f" Kinds: only {', '.join(table.kinds)}." if table.kinds else ""),
        _grid(["backend", "profile", *verdicts], scores),
        _grid(["topic", *(label for label, _ in named)], topics),
    ]
    for label, column in named:
        if wrong := list(_wrong(table, column)):
            rest = [f"- and {len(wrong) - _MOST_LISTED} more"] * (len(wrong) > _MOST_LISTED)
            blocks += [f"## Wrong on {label}", "\n".join(wrong[:_MOST_LISTED] + rest)]
        if steps := [f"- {_code(step.replace('`', ''))}" for step in column.next_steps]:
            blocks += [f"## What to write next for {label}", "\n".join(steps)]
    return "\n\n".join(blocks) + "\n"


def _wrong(table: Table, column: Results) -> Iterator[str]:
    for cases in table.rows.values():
        if broken := [column.cases[c.id] for c in cases if status_on(column, c) in BROKEN]:
            first = broken[0]
            said = (first.message or first.actual).strip().partition("\n")[0][:200]
            more = f" and {len(broken) - 1} more" if len(broken) > 1 else ""
            yield f"- {_code(first.id)}{more}: {first.status} {_code(said) if said else ''}".strip()


def _share(score: Counter[Verdict]) -> str:
    return f"{score['pass']}/{score.total()}"


def _code(text: str) -> str:
    """A code span, in which no link, image or tag has any meaning."""
    text = printable(text).replace("\n", " ")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _grid(head: list[str], rows: Sequence[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    # A bar ends a cell even inside a code span.
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )
