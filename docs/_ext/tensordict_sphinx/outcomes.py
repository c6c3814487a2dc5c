"""How each backend fares on a promise, by the committed results."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from tensordict_conformance.reports import verdict
from tensordict_conformance.reports.saved import HOLDS
from tensordict_spec import Case

from .site import Site, promise_of

# The mark and the words for each verdict. Colour alone tells nothing.
VERDICTS = {
    "pass": ("✓", "passes"),
    "partial": ("◐", "passes on the kinds that it was run on and supports"),
    "wrong": ("✗", "fails"),
    "unsupported": ("\N{EN DASH}", "does not offer it"),
    "untested": ("?", "was not run on it"),
}
_STATUSES = {"xfail": "known to fail", "xpass": "pass", "error": "error in set-up"}


def statuses(site: Site, cases: Sequence[Case]) -> list[list[str | None]]:
    """For each backend, the status of each case, or None if it was not in the run."""
    return [
        [outcome.status if (outcome := results.cases.get(case.id)) else None for case in cases]
        for results in site.matrix
    ]


def never_ran_on_gpu(site: Site, cases: Sequence[Case]) -> bool:
    """Whether these cases need a GPU, and no committed run has passed them."""
    needs = bool(cases) and all("cuda" in case.requirements for case in cases)
    return needs and not any(status in HOLDS for run in statuses(site, cases) for status in run)


def chips_html(site: Site, cases: Sequence[Case]) -> str:
    chips = []
    for results, found in zip(site.matrix, statuses(site, cases)):
        word = verdict(found)
        mark, meaning = VERDICTS[word]
        hint = escape(f"{results.label} {meaning}")
        label = escape(results.label.removeprefix("tensordict "))
        chips.append(f'<span class="spec-chip spec-{word}" title="{hint}">{mark} {label}</span>')
    return " ".join(chips)


def details_html(site: Site, cases: Sequence[Case]) -> str:
    """A line for each backend that does not pass all the cases, with kinds and reasons."""
    lines = "".join(f"<li>{escape(line)}</li>" for line in _lines(site, promise_of(cases[0])))
    return lines and f'<ul class="spec-note">{lines}</ul>'


def _lines(site: Site, promise: str) -> Iterator[str]:
    for results in site.matrix:
        kinds = defaultdict(list)
        for outcome in results.promises.get(promise, []):
            if outcome.status not in HOLDS:
                kinds[outcome.status, outcome.message].append(outcome.kind)
        for (status, reason), names in kinds.items():
            where = f" on {', '.join(names)}" if any(names) else ""
            yield f"{results.label}: {_STATUSES.get(status, status)}{where}. {reason}"
