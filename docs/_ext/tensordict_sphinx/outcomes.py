"""How each release fares on the promises of a page, by the committed results.

A page holds the notes of every release. `_static/release.js` shows those of the reader's.
"""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from docutils import nodes

from tensordict_conformance.reports import Outcome, Results, verdict
from tensordict_spec import PROFILES, Case

from . import blocks, links
from .elements import element, opening
from .site import Site, promise_of

# From an entry's page.
LEGEND, _KINDS, _REPORT = "../legend.html", "../kinds.html", "../../report.html"
_MOST_QUOTED = 160
# The mark and the words for each verdict. Colour alone tells nothing.
_VERDICTS = {
    "pass": ("✓", "all hold"),
    "partial": ("◐", "none fails, but some were not run or are not offered"),
    "wrong": ("✗", "none holds"),
    "unsupported": ("\N{EN DASH}", "not offered"),
    "untested": ("?", "not run"),
}
_KEY = (
    "✓ all hold",
    "5/7 five of seven hold",
    "✗ none holds",
    "◐ not all were tested",
    "\N{EN DASH} not offered",
    "? not tested",
)


def never_ran_on_gpu(site: Site, cases: Sequence[Case]) -> bool:
    """Whether these cases need a GPU, and no committed run has passed them."""
    needs = bool(cases) and all("cuda" in case.requirements for case in cases)
    return needs and not any(_verdict(r, [case]) == "pass" for r in site.matrix for case in cases)


def chooser(site: Site, names: Sequence[str]) -> Iterator[nodes.Node]:
    """The reader's release, and how much of the page it departs from. The first name is its own."""
    if not site.matrix:
        return
    options = [element("option", results.label) for results in site.matrix]
    choice = element("label", "Your release ", element("select", options, autocomplete="off"))
    states = [
        element("span", _state(site, results, names), **_only_for(site, results))
        for results in site.matrix
    ]
    more = element("a", "Compatibility", href="#compatibility"), element("a", "Legend", href=LEGEND)
    parts = choice, element("span", states, role="status"), element("span.spec-more", more)
    yield blocks.unsearched(blocks.html(element("div.spec-release", parts)))


def _state(site: Site, results: Results, names: Sequence[str]) -> str:
    if _lacks(site, results, names[0]):
        return element("strong.spec-wrong", "It does not have this name.")
    promises = {id: cases for name in names for id, cases in site.cases[name].items()}
    if differing := [id for id, cases in promises.items() if _departures(results, cases)]:
        text = "1 difference" if len(differing) == 1 else f"{len(differing)} differences"
        kinds = {found.kind for id in differing for found in _departures(results, promises[id])}
        text += " from this page" if kinds & {"", "dense"} else ", none on a plain TensorDict"
        return element("a.spec-partial", text, href=f"#{differing[0]}")
    if all(_verdict(results, cases) == "untested" for cases in promises.values()):
        return "It was not tested on this page."
    return "No known difference from this page."


def differences(site: Site, cases: Sequence[Case]) -> Iterator[nodes.Node]:
    """A note for each release that departs from the promise of these cases."""
    for results in site.matrix:
        found = _departures(results, cases)
        if found and (cases[0].type == "signature" or not _lacks(site, results, cases[0].entry)):
            start = blocks.html(opening("div.spec-differs", **_only_for(site, results)))
            notes = _notes(site, results, cases, found)
            yield blocks.unsearched(start, *notes, blocks.html("</div>"))


def _notes(
    site: Site, results: Results, cases: Sequence[Case], found: list[Outcome]
) -> Iterator[nodes.Node]:
    if found[0].status == "unsupported":
        yield blocks.paragraph(nodes.strong("", f"Not in {results.label}."))
        return
    known = {
        case.id: deviation
        for deviation, listed in site.deviating.get(promise_of(cases[0]), {}).items()
        if results.backend.version in deviation.releases
        for case in listed
    }
    by_reason = defaultdict(list)
    for outcome in found:
        by_reason[known[outcome.id].reason if outcome.id in known else None].append(outcome)
    for outcomes in by_reason.values():
        deviation = known.get(outcomes[0].id)
        is_partly = len(outcomes) < len(cases)
        where = f", on {', '.join(outcome.kind for outcome in outcomes)}" if is_partly else ""
        line = blocks.paragraph(nodes.strong("", f"Differs in {results.label}{where}."), " ")
        if deviation:
            line += [*blocks.prose(site, deviation.reason), nodes.Text(" ")]
            line += links.to_label(f"deviation:{site.deviations[deviation][0].id}", "Details")
        else:
            query = urlencode({"promise": promise_of(cases[0]), "backend": results.label})
            line += _observed(outcomes[0])
            line += nodes.reference("", "Details", refuri=f"{_REPORT}?{query}", internal=True)
        yield line


def _observed(outcome: Outcome) -> list[nodes.Node]:
    """What went wrong, in a line. The report has the rest."""
    if outcome.actual and not outcome.known_reason:
        actual = textwrap.shorten(outcome.actual, _MOST_QUOTED, placeholder="...")
        end = " " if actual.endswith(".") else ". "
        return [nodes.Text("The check gets "), nodes.literal("", actual), nodes.Text(end)]
    return [nodes.Text(outcome.message.partition("\n")[0] + " ")]


def compatibility(site: Site, names: Sequence[str]) -> Iterator[nodes.Node]:
    """A column for each release, and a row for each kind of container."""
    if not site.matrix:
        return
    cases = [case for name in names for case in site.cases_in(name)]
    columns = [_rows(results, cases) for results in site.matrix]
    order = ["Signature", "Examples", *site.spec.kinds, "Other checks", *PROFILES]
    body = [
        element(
            "tr",
            element("th", _row_label(site, row), scope="row"),
            [_cell(results, rows.get(row, [])) for results, rows in zip(site.matrix, columns)],
        )
        for row in order
        if any(row in rows for rows in columns)
    ]
    heads = [element("th", _heading(r), scope="col", data_column=r.label) for r in site.matrix]
    head = element("thead", element("tr", element("td"), heads))
    table = element("table.spec-compatibility", head, element("tbody", body))
    key = [element("span", words) + " " for words in _KEY], element("a", "Legend", href=LEGEND)
    lead = "How many of this page's promises hold in each release"
    if any(case.kind for case in cases):
        lead += ", on each kind of container. `dense` is the plain `TensorDict`"
    yield blocks.unsearched(
        blocks.paragraph(*blocks.prose(site, f"{lead}.")),
        blocks.html(element("div.table-wrapper", table)),
        blocks.html(element("p.spec-note.spec-key", key)),
    )


def _rows(results: Results, cases: Sequence[Case]) -> dict[str, list[Case]]:
    rows = defaultdict(list)
    for case in cases:
        if case.is_in(results.edition):
            profile = case.at(results.edition).profile
            plain = {"signature": "Signature", "example": "Examples"}.get(case.type, "Other checks")
            rows[(case.kind or plain) if profile == "standard" else profile].append(case)
    return rows


def _row_label(site: Site, row: str) -> str:
    if kind := site.spec.kinds.get(row):
        return element("a", row, href=f"{_KINDS}#kinds-{row}", title=kind.text.replace("`", ""))
    return element("a", row.capitalize(), href=f"{LEGEND}#tags") if row in PROFILES else row


def _heading(results: Results) -> str:
    name, _, rest = results.label.partition(" ")
    return element("span", element("small", name), " ", rest) if rest else element("span", name)


def _cell(results: Results, cases: list[Case]) -> str:
    if not cases:
        return element("td", data_column=results.label)
    word = _verdict(results, cases)
    shown, meaning = _VERDICTS[word]
    if word == "wrong":
        promises = defaultdict(list)
        for case in cases:
            promises[promise_of(case)].append(case)
        found = {id: _verdict(results, listed) for id, listed in promises.items()}
        wrong = [id for id in found if found[id] == "wrong"]
        if held := sum(each in ("pass", "partial") for each in found.values()):
            total = sum(each != "untested" for each in found.values())
            word, shown, meaning = "partial", f"{held}/{total}", f"{held} of {total} hold"
        shown = element("a", shown, href=f"#{wrong[0]}")
    hint = f"{results.label}: {meaning}"
    return element(f"td.spec-{word}", shown, title=hint, data_column=results.label)


def _only_for(site: Site, results: Results) -> dict[str, object]:
    return {"data_release": results.label, "hidden": results is not site.matrix[0]}


def _verdict(results: Results, cases: Sequence[Case]) -> str:
    return verdict(found.status if (found := results.cases.get(c.id)) else None for c in cases)


def _departures(results: Results, cases: Sequence[Case]) -> list[Outcome]:
    """The cases that fail, or all if none is offered. A missing kind alone is no departure."""
    word = _verdict(results, cases)
    if word not in ("wrong", "unsupported"):
        return []
    return [results.cases[case.id] for case in cases if _verdict(results, [case]) == word]


def _lacks(site: Site, results: Results, name: str) -> bool:
    return _verdict(results, site.cases[name].get(f"{name}::signature", [])) == "unsupported"
