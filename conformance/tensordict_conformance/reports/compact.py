"""The compact form of results: statuses and reasons, one entry a line, fit to commit."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ..model.results import FORMAT, SETTINGS
from .saved import Outcome, Results

_WORD = re.compile(r"([\w@-]+)(?:\[([\w-]+(?:,[\w-]+)*)\])?")


def compact_text(results: Results) -> str:
    """The file's text. It holds no time, path or output, so equal runs give equal files."""
    groups: dict[str, dict[str, dict[str, list[str]]]] = {}
    for outcome in results.cases.values():
        promises = groups.setdefault(outcome.entry, {}).setdefault(_heading(outcome), {})
        promises.setdefault(outcome.promise.partition("::")[2], []).append(outcome.kind)
    entries = {
        entry: {heading: _words(headings[heading]) for heading in sorted(headings)}
        for entry, headings in groups.items()
    }
    head = {"format": FORMAT, "backend": asdict(results.backend)}
    head |= {key: value for key in SETTINGS if (value := getattr(results, key))}
    parts = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    parts.append(f'"entries": {one_a_line(entries)}')
    if results.names:
        parts.append(f'"names": {one_a_line(results.names)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def one_a_line(content: Mapping[str, Any]) -> str:
    """A JSON object with sorted keys, laid out for line-wise diffs."""
    lines = [f" {json.dumps(key)}: {json.dumps(content[key])}" for key in sorted(content)]
    return "{\n" + ",\n".join(lines) + "\n}"


def expand(entries: Mapping[str, Mapping[str, str]]) -> Iterator[dict[str, str]]:
    """The cases that `entries` stands for. Raises `ValueError` for a word that is no promise."""
    for entry, headings in entries.items():
        for heading, words in headings.items():
            status, _, reason = heading.partition(": ")
            for word in words.split():
                if not (found := _WORD.fullmatch(word)):
                    raise ValueError(f"{entry}: {word!r} is not a promise with its kinds")
                for kind in (found[2] or "").split(","):
                    id = f"{entry}::{found[1]}" + (f"[{kind}]" if kind else "")
                    yield {"id": id, "status": status, "message": reason}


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
