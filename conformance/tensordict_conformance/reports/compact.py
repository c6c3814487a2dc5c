"""The compact form of results: statuses, reasons and brief failures, fit to commit."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from ..model.results import FORMAT, SETTINGS
from .brief import shortened
from .saved import BROKEN, Outcome, Results

K = TypeVar("K")
# What a failure keeps, in the order of the file.
Details = tuple[int, str, str, str, str]
_DETAILS = ("line", "source", "expected", "actual", "message")
_WORD = re.compile(r"([\w@-]+)(?:\[([\w-]+(?:,[\w-]+)*)\])?")


def compact_text(results: Results) -> str:
    """The file's text. It holds no time, path or output, so equal runs give equal files."""
    entries = {
        entry: dict(sorted(groups.items()))
        for entry, groups in _grouped(results.cases.values(), _heading).items()
    }
    told = (o for o in results.cases.values() if o.status in BROKEN and any(_details(o)))
    failures = {
        entry: {words: details for details, words in groups.items()}
        for entry, groups in _grouped(told, _details).items()
    }
    head = {"format": FORMAT, "backend": asdict(results.backend)}
    head |= {key: value for key in SETTINGS if (value := getattr(results, key))}
    parts = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    parts.append(f'"entries": {one_a_line(entries)}')
    if failures:
        parts.append(f'"failures": {one_a_line(failures)}')
    if results.names:
        parts.append(f'"names": {one_a_line(results.names)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def one_a_line(content: Mapping[str, Any]) -> str:
    """A JSON object with sorted keys, laid out for line-wise diffs."""
    lines = [f" {json.dumps(key)}: {json.dumps(content[key])}" for key in sorted(content)]
    return "{\n" + ",\n".join(lines) + "\n}"


def expand(
    entries: Mapping[str, Mapping[str, str]], failures: Mapping[str, Mapping[str, Details]]
) -> Iterator[dict[str, Any]]:
    """The cases that a file stands for. Raises `ValueError` for a word that is no promise."""
    told = {
        id: details
        for entry, groups in failures.items()
        for words, details in groups.items()
        for id in _ids(entry, words)
    }
    for entry, headings in entries.items():
        for heading, words in headings.items():
            status, _, reason = heading.partition(": ")
            for id in _ids(entry, words):
                details = dict(zip(_DETAILS, told.pop(id, ())))
                message = "\n".join([reason, str(details["message"])]) if details else reason
                message = message if status == "xfail" else message.removeprefix("\n")
                yield details | {"id": id, "status": status, "message": message}
    if told:
        raise ValueError(f"{min(told)!r} is under `failures`, and has no status")


def _ids(entry: str, words: str) -> Iterator[str]:
    for word in words.split():
        if not (found := _WORD.fullmatch(word)):
            raise ValueError(f"{entry}: {word!r} is not a promise with its kinds")
        for kind in (found[2] or "").split(","):
            yield f"{entry}::{found[1]}" + (f"[{kind}]" if kind else "")


def _grouped(outcomes: Iterable[Outcome], key: Callable[[Outcome], K]) -> dict[str, dict[K, str]]:
    """For each entry, the words for the cases that share each key."""
    groups: dict[str, dict[K, dict[str, list[str]]]] = {}
    for outcome in outcomes:
        promises = groups.setdefault(outcome.entry, {}).setdefault(key(outcome), {})
        promises.setdefault(outcome.promise.partition("::")[2], []).append(outcome.kind)
    return {
        entry: {shared: _words(promises) for shared, promises in group.items()}
        for entry, group in groups.items()
    }


def _details(outcome: Outcome) -> Details:
    brief = shortened(outcome)
    return brief.line, brief.source, brief.expected, brief.actual, brief.own_message


def _heading(outcome: Outcome) -> str:
    reason = outcome.message.partition("\n")[0]
    if outcome.status == "skipped":
        reason = reason.partition(":")[0]  # The rest is the machine's own error.
    explained = reason and outcome.status in ("xfail", "unsupported", "skipped")
    return f"{outcome.status}: {reason}" if explained else outcome.status


def _words(promises: Mapping[str, list[str]]) -> str:
    return " ".join(
        f"{key}[{','.join(kinds)}]" if any(kinds) else key for key, kinds in promises.items()
    )
