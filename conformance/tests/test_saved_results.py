"""Results files, the files made from them, and what differs between two."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from tensordict_conformance.reports import read_results, verdict
from tensordict_conformance.reports.compact import compact_text

VALUE, PASSES = "bad::value[dense]", "scale::multiplies[dense]"


def test_a_run_writes_each_form_and_remembers_its_failures(tdspec, toy):
    Path("known.yaml").write_text(
        yaml.safe_dump({"deviations": [{"reason": "Ours.", "cases": [VALUE, PASSES]}]})
    )
    chosen = ["-b", toy.backend, "-s", "bad::value", "-s", "bad::markup", "-s", "scale::mult*"]
    files = ["--json", "out.json", "--junit", "out.xml", "--compact", "small.json"]
    run = tdspec("run", *chosen, *files, "--write-deviations", "known.yaml")
    assert run.code == 1
    suites = ElementTree.parse("out.xml").getroot()
    assert [suites.get(name) for name in ("tests", "failures", "errors")] == ["3", "2", "0"]
    assert "[/bold]\\x1b[2J" in suites.find(".//*[@name='bad::markup[dense]']/failure").text
    for file in ("out.json", "small.json"):
        assert {id: o.status for id, o in read_results(Path(file)).cases.items()} == run.statuses
    assert yaml.safe_load(Path("known.yaml").read_text())["deviations"] == [
        {"reason": "Ours.", "cases": [VALUE]},
        {"reason": "Not yet explained.", "cases": ["bad::markup[dense]"]},
    ]

    options = ["-b", toy.backend, "--last-failed", "--deviations", "known.yaml"]
    again = tdspec("run", *options, "--json", "out.json")
    assert (again.code, again.statuses) == (0, {VALUE: "xfail", "bad::markup[dense]": "xfail"})
    nothing = tdspec("run", *options)
    assert nothing.code == 2 and "no failure" in nothing.err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "line 1"),
        (lambda text: "[]", "no `format`"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "version 2 is unknown"),
        (lambda text: text.replace('"fail"', '"fine"'), "cases.1.status"),
        (lambda text: text.replace(VALUE, PASSES), "is listed twice"),
        (lambda text: text.replace("{", '{"counts": {"pass": 2}, ', 1), "do not agree"),
        (lambda text: text.replace('"cases"', '"rows"'), "holds no cases"),
        (lambda text: text.replace('"cases"', '"entries": {"a": {"pass": "b[c"}}, "x"'), "'b[c'"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tdspec, saved, damage, cause):
    path = saved("hurt", {PASSES: "pass", VALUE: "fail"})
    path.write_text(damage(path.read_text()))
    for command in (["report", path], ["diff", path, path]):
        done = tdspec(*command)
        assert done.code == 2 and "hurt.json" in done.err and cause in done.err
    assert not Path("report.html").exists()


def test_the_compact_form_keeps_reasons_and_failures_but_nothing_of_the_machine(saved):
    error = "OSError: no /home/someone/a.h5 for <F at 0x7f00aa00>\n  /home/someone/x.py:3: open()"
    known = {"status": "xfail", "message": "A bug: ours.\nIt ends.", "output": "noise"}
    known |= {"line": 2, "source": "f()\n", "expected": "1\n", "actual": error}
    path = saved("a", {"e::p[dense]": "pass", "e::p[lazy]": known, "e::p[h5]": known})
    text = compact_text(read_results(path))
    assert json.loads(text)["entries"] == {
        "e": {"pass": "p[dense]", "xfail: A bug: ours.": "p[lazy,h5]"}
    }
    assert json.loads(text)["failures"] == {
        "e": {"p[lazy,h5]": [2, "f()", "1", "OSError: no PATH for <F at 0x...>", "It ends."]}
    }
    path.write_text(text)
    assert read_results(path).cases["e::p[h5]"].message == known["message"]
    assert compact_text(read_results(path)) == text


def test_long_output_is_cut_around_its_first_difference(tdspec, saved):
    expected, actual = ("0, " * 500 + f"{word}, " + "0, " * 500 for word in ("right", "wrong"))
    whole = saved("a", {VALUE: {"status": "fail", "expected": expected, "actual": actual}})
    Path("small.json").write_text(compact_text(read_results(whole)))
    kept = read_results(Path("small.json")).cases[VALUE]
    assert "right" in kept.expected and "wrong" in kept.actual and len(kept.actual) <= 200
    tdspec("diff", whole, "small.json", "--json", "changes.json")
    assert json.loads(Path("changes.json").read_text())["changes"] == []


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["pass", "xpass", "skipped"], "pass"),
        (["pass", "unsupported"], "partial"),
        (["pass", None], "partial"),
        (["pass", "unsupported", "xfail"], "wrong"),
        (["unsupported", "skipped"], "unsupported"),
        (["skipped", None], "untested"),
    ],
)
def test_only_what_holds_is_a_pass(statuses, expected):
    assert verdict(statuses) == expected


def test_markdown_and_the_badge_count_entries(tdspec, toy, saved):
    scale = tdspec("list", "-s", "scale").out.split()
    markup = {"status": "fail", "message": "`<img src=x> [a](b)"}
    path = saved("a|b", dict.fromkeys(scale, "pass") | {VALUE: markup})
    assert tdspec("report", path, "--markdown", "out.md", "--badge", "out.svg").code == 0
    text = Path("out.md").read_text()
    assert "| `a\\|b 1.0` | `standard` | 1/2 | 0 | 1 | 0 | 0 |" in text
    assert "fail `` `<img src=x> [a](b) ``" in text
    assert "1/2 names" in "".join(ElementTree.parse("out.svg").getroot().itertext())
    lazy = saved("b", {"x::y[lazy]": "fail", "x::y[dense]": "pass"})
    assert "1 API names: 1 wrong" in tdspec("report", lazy).out
    assert "1 API names: 1 pass" in tdspec("report", lazy, "--kind", "dense").out
    assert "would be lost" in tdspec("report", path, "--html", path).err
