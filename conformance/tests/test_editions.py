"""One spec serves several editions, and a backend is held to one of them."""

import shutil
from pathlib import Path

import pytest

from tensordict_conformance.backends import Backend, upstream
from tensordict_conformance.backends.editions import default_edition
from tensordict_conformance.backends.known import read_deviations
from tensordict_conformance.model.results import UNEXPLAINED, Identity
from tensordict_conformance.reports import read_results
from tensordict_conformance.reports.reuse import reusable
from tensordict_conformance.reports.table import Table
from tensordict_conformance.running.runner import Runner
from tensordict_spec import EDITIONS, SpecError, cases_of, load, loader, select
from tensordict_spec.editions import RELEASES

SPEC = """\
name: era
type: chapter
title: Editions
summary: Promises that depend on the edition.
given: minor = int(tensordict.__version__.split(".")[1])
clauses:
  always: {text: Always., check: ">>> assert minor"}
  old: {text: Withdrawn., until_edition: "0.15", check: ">>> assert minor <= 15"}
  new: {text: New., from_edition: "0.16", check: ">>> assert minor >= 16"}
  mended:
    text: Mended.
    standard_from: "0.16"
    check: ">>> assert minor >= 16"
"""


@pytest.fixture
def release(tdspec, toy, monkeypatch):
    """Makes a copy of the toy that reports a version, under a spec with edition marks."""
    Path("era.yaml").write_text(SPEC)
    monkeypatch.setattr(loader, "API", Path("era.yaml").resolve())

    def make(version, code=""):
        shutil.copytree(toy.backend.removeprefix("path:"), version)
        with Path(version, "tensordict", "__init__.py").open("a") as file:
            file.write(f"__version__ = {version!r}\n{code}\n")
        return f"path:{version}"

    return make


def statuses(done):
    return {id.removeprefix("era::"): status for id, status in done.statuses.items()}


def test_the_edition_follows_the_version_and_a_diff_shows_what_it_withdraws(tdspec, release):
    old, new = release("0.15.1"), release("0.16.0")
    options = ["--profile", "standard", "--json", "out.json"]
    first = tdspec("run", "-b", old, *options)
    assert (first.code, first.json["edition"]) == (0, "0.15")
    assert statuses(first) == {"always": "pass", "old": "pass", "new": "skipped"}
    shutil.copy("out.json", "old.json")
    second = tdspec("run", "-b", new, *options)
    assert (second.code, second.json["edition"]) == (0, "0.16")
    assert statuses(second) == {"always": "pass", "old": "skipped", "new": "pass", "mended": "pass"}
    assert "1 skipped: is not in edition 0.16" in second.out

    columns = [read_results(Path(name)) for name in ("old.json", "out.json")]
    for table in (Table(columns, load()), Table(columns[:1], load())):
        assert all(table.score(column) == {"pass": 1} for column in table.columns)
    saved, ran = tdspec("diff", "old.json", "out.json", "--details"), tdspec("diff", old, new)
    assert saved.code == 1 and "era::old" in saved.out
    assert ran.code == 1 and "broken old" in ran.out


def test_a_later_version_needs_an_edition(tdspec, release):
    backend = release("0.99.0")
    refused = tdspec("run", "-b", backend)
    assert refused.code == 2 and "0.99.0 fits no edition" in refused.err
    assert ", ".join(EDITIONS) in refused.err
    held = tdspec("run", "-b", backend, "--edition", "0.15", "--json", "out.json")
    assert held.code == 1
    assert statuses(held) == {"always": "pass", "old": "fail", "new": "skipped", "mended": "pass"}


def test_taking_in_a_release_lists_its_changes_and_drafts_its_deviations(
    tdspec, release, monkeypatch
):
    Path("era.yaml").write_text(
        SPEC
        + '  bug: {text: Fixed., check: ">>> assert minor >= 16"}\n'
        + '  safer: {text: Safer., profile: hardened, check: ">>> assert minor >= 16"}\n'
        + '  stays: {text: Not fixed., check: ">>> assert not minor"}\n'
        + '  regression: {text: Broken., check: ">>> assert minor <= 15"}\n'
    )
    monkeypatch.setattr(upstream, "DEVIATIONS", Path("shipped"))
    Path("shipped/tensordict-0.15.1").mkdir(parents=True)
    listed = "deviations: [{reason: Known., cases: ['era::bug', 'era::stays']}]"
    Path("shipped/tensordict-0.15.1/all.yaml").write_text(listed)
    old = release("0.15.1", '__all__ = ["f", "gone"]\ngone = 1\ndef f(x=object()): "Before."')
    new = release("0.99.0", '__all__ = ["f", "came"]\ncame = 1\ndef f(x, y=1): "After."')
    assert tdspec("run", "-b", old, "--json", "saved.json").code == 1
    done = tdspec("take-in", old, new, "--out", "found", "--results", "saved.json")
    printed = " ".join(done.out.split())
    assert done.code == 0
    for part in (
        "Names added (1) came Names removed (1) gone",
        "f(x=<object object>) -> (x, y=1) Docstrings changed (1) f",
        "`until_edition` (1) era::regression",
        "`standard_from` (1) era::safer",
        "Now hold (1) era::bug",
        "already marked (3) era::mended era::new era::old",
    ):
        assert part in printed
    assert "-Before.\n+After." in Path("found/docstrings.diff").read_text()
    drafted = read_deviations(Path("found/deviations"), lambda id: True)
    assert drafted == {"era::stays": "Known.", "era::regression": UNEXPLAINED}
    again = tdspec("take-in", old, new, "--out", "found")
    assert again.code == 2 and "earlier draft" in again.err

    Path("era.yaml").write_text(SPEC.replace('assert minor"', 'assert minor > 0"'))
    reused = reusable(read_results(Path("saved.json")), cases_of(load()))
    assert reused.keys() == {"era::old", "era::mended"}


@pytest.mark.parametrize("command", ["run", "list"])
@pytest.mark.parametrize("edition", ["0.14", "0.16.2", ""])
def test_an_unknown_edition_is_refused_with_the_known_ones(tdspec, command, edition):
    done = tdspec(command, "--edition", edition)
    assert done.code == 2 and f"{edition!r}: give one of {', '.join(EDITIONS)}" in done.err


@pytest.mark.parametrize(
    ("package", "version", "declared", "edition"),
    [
        ("tensordict", "0.11.0", None, "0.15"),
        ("tensordict", "0.16.0.dev3+g0123abc", None, "0.16"),
        ("tensordict", "unknown", None, "0.15"),
        ("tensordict", "2.0", "0.16", "0.16"),
        ("mine", "0.16.2+mine", None, "0.16"),
        ("mine", "2.0", None, "0.15"),
    ],
)
def test_the_default_edition(package, version, declared, edition):
    backend = Backend()
    backend.edition = declared
    assert default_edition(backend, Identity(package, version, "", "", "")) == edition


def test_list_and_show_tell_the_editions(tdspec, release):
    def listed(*options):
        return " ".join(tdspec("list", *options).out.replace("era::", "").split())

    assert listed() == "always old new mended"
    assert listed("--edition", "0.16") == "always new mended"
    assert listed("--edition", "0.15", "--profile", "standard") == "always old"
    later = '---\nannounced: "0.17"\nchanges: [{text: It gets better., entries: [era]}]\n'
    Path("era.yaml").write_text(SPEC + later.replace("[era]", "[error]"))
    assert "era.yaml:16: there is no API name 'error'" in tdspec("show", "era").err
    Path("era.yaml").write_text(SPEC + later)
    shown = " ".join(tdspec("show", "era").out.split())
    for text in ("(until edition 0.15)", "hardened before", "Announced for 0.17: It gets better."):
        assert text in shown


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("from_edition: 0.14", "era.yaml:7.*unknown edition '0.14': give one of 0.15, "),
        ("from_edition: 0.16, until_edition: 0.15", "after `until_edition`"),
        ("standard_from: 0.16, profile: hardened", "leave out `profile`"),
    ],
)
def test_faulty_marks_are_refused(release, marks, cause):
    Path("era.yaml").write_text(SPEC.replace("text: Always.", f"text: Always., {marks}"))
    with pytest.raises(SpecError, match=cause):
        load()


def test_a_crossed_case_has_the_marks_of_its_sample_situation_and_relation(release):
    Path("era.yaml").write_text(
        SPEC
        + """\
samples:
  plain: {call: "1", effect: reads}
  late: {call: "2", effect: reads, from_edition: "0.16"}
---
fixture: scene
text: What crossed cases share.
code: "def check(): pass"
---
relation: same
sort: Any
text: The same.
check: pass
standard_from: "0.16"
situations:
  calm: {text: Calm.}
  past: {text: Past., until_edition: "0.15", profile: standard}
"""
    )

    def asked(edition):
        cases = select(load(), ["era::*@*"], ["standard"], edition=edition)
        return {case.id.removeprefix("era::") for case in cases if case.is_in(edition)}

    assert asked("0.15") == {"plain@past"}
    assert asked("0.16") == {"plain@calm", "late@calm"}


@pytest.mark.upstream
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_published_marks_are_true_of_upstream(edition):
    """A marked promise holds in the editions that ask for it, and is not asked where it fails."""
    spec = load()
    marked = [
        case.at(edition)
        for case in cases_of(spec)
        if case.from_edition or case.until_edition or case.standard_from
        if case.profile == "standard" and "redis" not in case.requirements
    ]
    with Runner(f"pypi:tensordict=={RELEASES[edition]}", every_edition=True) as runner:
        runner.expect_deviations(spec)
        results = runner.run(marked).results
    holds = {}
    for case, result in results:
        promise = case.id.partition("[")[0]
        if case.is_in(edition) and case.profile == "standard":
            assert result.status in ("pass", "xfail", "skipped"), (case.id, result)
        elif result.status != "skipped":
            holds[promise] = holds.get(promise, True) and result.status == "pass"
    assert holds and not [promise for promise, everywhere in holds.items() if everywhere]
