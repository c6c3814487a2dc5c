"""The `tdspec` command: its reports, files and exit statuses."""

import sys
from pathlib import Path

import pytest
import torch
import yaml

from tensordict_spec.schema import PUBLISHED

DEVIATIONS = """\
format: 1
deviations:
  - reason: "Rounds: badly."
    cases: ["bad::value[dense]", scale::double, "bad::silent[dense]"]
"""
PLUGIN = """\
from pathlib import Path
from tensordict_conformance import Backend

class Plugin(Backend):
    package = "elsewhere"
    unsupported = {"scale::double": "Not yet."}

    def search_path(self):
        return [Path(__file__).parent]

    def leaf(self, value):
        return value + 0.001 * (value == 2) * value.new_tensor([0, 1])

    def teardown(self):
        Path(__file__).with_name("torn-down").touch()
"""


def test_a_conforming_backend_exits_0_and_both_files_list_the_same_cases(tdspec, toy):
    run = tdspec("run", "-b", toy.backend, "-s", "scale", "--json", "out.json")
    assert (run.code, run.json["backend"]["version"]) == (0, "0.1")
    assert "6 cases: 6 pass" in run.out
    listed = tdspec("list", "-s", "scale", "--json", "out.json").json["cases"]
    assert [{key: case[key] for key in listed[0]} for case in run.json["cases"]] == listed
    types = ["signature", "clause", "raises", "warns", "law", "example"]
    assert [case["type"] for case in listed] == types


def test_a_failure_is_shown_as_text_with_its_script(tdspec, toy):
    run = tdspec("run", "-b", toy.backend, "-s", "bad::markup", "--json", "out.json")
    script = run.json["cases"][0]["script"]
    assert run.code == 1 and Path(script).is_file()
    for text in ("[/red] as text.", r"[/bold]\x1b[2J\udc80", script):
        assert text in run.out


def test_deviations_are_strict_and_can_be_brought_up_to_date(tdspec, toy):
    Path("known.yaml").write_bytes(DEVIATIONS.replace("\n", "\r\n").encode("utf-8-sig"))
    chosen = ["-b", toy.backend, "-s", "bad::value", "-s", "scale::double", "-s", "bad::dtype"]
    options = [*chosen, "--deviations", "known.yaml", "--json", "out.json"]
    run = tdspec("run", *options, "--write-deviations", "known.yaml")
    assert (run.code, list(run.statuses.values())) == (1, ["xfail", "xpass", "fail"])
    assert yaml.safe_load(Path("known.yaml").read_text())["deviations"] == [
        {"reason": "Rounds: badly.", "cases": ["bad::value[dense]", "bad::silent[dense]"]},
        {"reason": "Not yet explained.", "cases": ["bad::dtype[dense]"]},
    ]
    assert tdspec("run", *options).code == 0


def test_a_plug_in_names_its_package_and_replaces_primitives(tdspec, toy, tmp_path, monkeypatch):
    source = Path(toy.backend.removeprefix("path:"), "tensordict", "__init__.py")
    Path("elsewhere.py").write_text(source.read_text())
    Path("toy_plugin.py").write_text(PLUGIN)
    Path("toy-1.dist-info").mkdir()
    Path("toy-1.dist-info/METADATA").write_text("Name: toy\nVersion: 1")
    points = "[tensordict_spec.backends]\ntoy = toy_plugin:Plugin"
    Path("toy-1.dist-info/entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    run = tdspec("run", "-b", "toy", "-s", "bad::value", "-s", "*::double", "--json", "out.json")
    del sys.modules["toy_plugin"]
    assert run.statuses == {"bad::value[dense]": "pass", "scale::double": "unsupported"}
    assert (run.code, run.json["backend"]["package"]) == (0, "elsewhere")
    assert Path("torn-down").exists()


def test_a_device_takes_the_cases_that_can_move(tdspec, toy):
    run = tdspec("run", "-b", toy.backend, "-s", "placed", "--device", "meta", "--json", "out.json")
    assert run.code == 0
    assert [case["device"] for case in run.json["cases"]] == ["meta", "cpu", "cpu", "meta"]


def test_a_printed_tensor_loses_the_default_device_alone():
    from tensordict_conformance.checks.isolation import default_device, without_default_device

    with default_device("meta"):
        printed = f"{torch.ones(2)!r} tensor([1.], device='cuda:1')"
        assert without_default_device(printed) == (
            "tensor(..., size=(2,)) tensor([1.], device='cuda:1')"
        )


def test_a_peer_runs_the_odd_ranks(tdspec, toy):
    chosen = ["-s", "ranks::*mixed", "-s", "scale", "--json", "out.json"]
    run = tdspec("run", "-b", toy.backend, "--peer", "reference", *chosen)
    assert (run.code, run.statuses) == (0, {"ranks::mixed": "pass", "ranks::unmixed": "skipped"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run -b nonesuch", "unknown backend 'nonesuch'"),
        ("run -b module:nonesuch", "No module named 'nonesuch'"),
        ("run -b path:nowhere", "holds no package tensordict/"),
        ("run -b path:broken", "fails to import:\nZeroDivisionError"),
        ("run -b pypi:--help", "is not a requirement"),
        ("run -s nonesuch", "no case matches 'nonesuch'"),
        ("run -s scale --profile hardened", "no case in the profile hardened"),
        ("run --profile strict", "unknown profile 'strict'"),
        ("run -s scale --device cuda:99", "there is no device 'cuda:99' here"),
        ("run -s scale --peer reference", "--peer needs cases with several ranks"),
        ("run -s rough::absent", "none of the selected cases could run"),
        ("run --deviations known.yaml", "known.yaml:4: 'scale::gone' is not the id of a case"),
        ("run --spec known.yaml", "known.yaml:1: a document is a mapping with one of"),
        ("list --json broken", "cannot write broken"),
        ("show scal", "there is no API name 'scal'; did you mean scale?"),
        ("show scale::gone", "scale has no promise or example 'gone'"),
        ("doctest", "give either files or --from"),
        ("doctest nowhere.md", "there is no file nowhere.md"),
        ("doctest broken", "there is no doctest in broken"),
    ],
)
def test_what_cannot_run_exits_2_and_says_why(tdspec, arguments, cause):
    Path("broken/tensordict").mkdir(parents=True)
    Path("broken/tensordict/__init__.py").write_text("1 / 0")
    Path("known.yaml").write_text(DEVIATIONS.replace("scale::double", "scale::gone"))
    run = tdspec(*arguments.split())
    assert run.code == 2
    assert cause in run.err and "Traceback" not in run.err


def test_lint_exits_1_with_file_and_line(tdspec):
    Path("mine.yaml").write_text("name: mine\nsummary: One.\nsummary: Two.\n")
    run = tdspec("lint", "mine.yaml")
    assert (run.code, run.out) == (1, "mine.yaml:3: 'summary' is used twice\n")


def test_show_prints_an_entry_or_one_promise(tdspec):
    whole = tdspec("show", "tensordict.scale").out
    for text in ("scale(td, factor=2)", "[bold]as text[/bold]", "Since 0.10", "ValueError: The"):
        assert text in whole
    one = tdspec("show", "scale::negative[dense]").out
    assert "td.clear()" in one and "td.clear()" not in whole and "Each leaf" not in one


def test_schema_prints_the_published_file(tdspec):
    assert tdspec("schema").out == PUBLISHED.read_text()


def test_coverage_lists_names_parameters_and_errors(tdspec, toy):
    run = tdspec("coverage", "-b", toy.backend, "--json", "out.json")
    assert run.code == 1
    assert [tuple(gap.values()) for gap in run.json["gaps"]] == [
        ("TensorDict", "name", ""),
        ("TensorDict.spare", "name", ""),
        ("scale", "parameter", "exact"),
        ("scale", "raises", "ValueError"),
    ]
