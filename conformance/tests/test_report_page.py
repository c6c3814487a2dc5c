"""The report, in a real browser."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tensordict_conformance.model.missing import reason_for
from tensordict_conformance.reports import html, read_matrix, read_results
from tensordict_conformance.reports.compact import compact_text
from tensordict_conformance.reports.explain import NOT_RECORDED
from tensordict_conformance.reports.files import results_of
from tensordict_conformance.reports.table import Table
from tensordict_conformance.running.runner import Runner
from tensordict_spec import cases_of, load

MATRIX = Path(__file__).parents[2] / "docs" / "matrix"
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!--"
WIDTHS = pytest.mark.parametrize("width", [1280, 375])
VALUE = "bad::value[dense]"
SORTS = ("bad::", "is_toy::", "rough::set-up", "rough::crash")


@pytest.fixture
def open_report(page):
    """Opens report.html. The page may load nothing else, and may log no error."""
    faults, requests = [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def load(query="", width=1280, file="report.html"):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(Path(file).resolve().as_uri() + query)
        return page

    yield load
    assert not faults and len({url.partition("?")[0] for url in requests}) == 1


def test_a_failure_opens_onto_its_promise_output_and_script(tdspec, toy, saved, open_report):
    scale = dict.fromkeys(tdspec("list", "-s", "scale").out.split(), "pass")
    failure = {"status": "fail", "actual": MARKUP, "output": "\x1b[2J"}
    first = saved("first", scale | {"bad::value[dense]": failure}, version=MARKUP)
    second = saved("second", scale | {"bad::value[dense]": "unsupported"})
    assert tdspec("report", first, second).code == 0
    page = open_report()
    expect(page.locator("thead th").nth(1)).to_have_text(f"first {MARKUP}")
    expect(page.locator(".topic td")).to_have_text(["1/2", "1/2"])
    expect(page.locator(".entry .mark")).to_have_text(["wrong", "unsupported", "pass", "pass"])

    page.click(".entry .mark.wrong")
    expect(page.locator(".promise th").first).to_have_text("valueWrong value.")
    page.click(".promise .mark.wrong")
    expect(page.locator(".details .actual")).to_have_text(MARKUP)
    expect(page.locator(".details .output")).to_have_text("\\x1b[2J")
    assert page.locator("img").count() == 0 and page.title() == "TensorDict conformance"

    page.click(".script summary")
    Path("repeat.py").write_text(page.inner_text(".script pre"))
    environment = os.environ | {"PYTHONPATH": toy.backend.removeprefix("path:")}
    done = subprocess.run([sys.executable, "repeat.py"], env=environment, capture_output=True)
    assert done.returncode == 1 and b"2.001" in done.stderr + done.stdout


def test_a_partial_backend_is_told_what_to_write_next(tdspec, toy, saved, open_report):
    waiting = {"status": "unsupported", "message": reason_for(["scale"])}
    files = ["--html", "report.html", "--markdown", "out.md"]
    assert tdspec("report", saved("mine", {VALUE: waiting}), *files).code == 0
    expect(open_report().locator(".next li")).to_have_text("scale would let 1 more case run")
    assert "scale would let 1 more case run" in Path("out.md").read_text()


def listed(page, level="promise"):
    return page.locator(f"tr.{level}").evaluate_all("rows => rows.map(row => row.dataset.key)")


@pytest.fixture
def two(tdspec, saved):
    """A report of two releases, which differ in one promise of a name that has several."""
    scale = dict.fromkeys(tdspec("list", "-s", "scale").out.split(), "pass")
    old = saved("old", scale | {"scale::multiplies[dense]": "fail", VALUE: "unsupported"})
    assert tdspec("report", old, saved("new", scale | {VALUE: "unsupported"}, "2.0")).code == 0


@WIDTHS
def test_filters_list_only_the_promises_that_meet_them_all(two, open_report, width):
    page = open_report(width=width)
    page.select_option("#show", "wrong")
    assert listed(page) == ["scale::multiplies"]
    expect(page.locator(".reason").first).to_contain_text("holds in the later new 2.0")
    page.fill("#search", "scale::signature")
    expect(page.locator("#count")).to_have_text("Nothing matches.")
    page.fill("#search", "")
    page.select_option("#show", "failing")
    assert listed(page) == ["bad::value", "scale::multiplies"]
    page.select_option("#backend", "new 2.0")
    assert listed(page) == ["bad::value"]
    page.select_option("#show", "")
    expect(page.locator("thead th + th")).to_have_text(["new 2.0"])
    page.select_option("#show", "differences")
    expect(page.locator("thead th + th")).to_have_text(["new 2.0", "old 1.0"])
    assert listed(page) == ["scale::multiplies"]


@WIDTHS
def test_back_and_reload_keep_the_controls_and_the_table_in_step(two, open_report, width):
    page = open_report(width=width)

    def state():
        values = page.locator("input, select").evaluate_all("all => all.map(c => c.value)")
        return page.url, values, page.inner_text("#matrix")

    states = [state()]
    for step in (
        lambda: page.select_option("#show", "failing"),
        lambda: page.locator("#search").press_sequentially("scale"),
        lambda: page.select_option("#backend", "old 1.0"),
        lambda: page.click(".permalink"),
        lambda: page.click("#clear"),
    ):
        step()
        states.append(state())
    assert len({url.removesuffix("?") for url, _, _ in states}) == len(states) - 1
    for earlier in states[-2::-1]:
        page.go_back()
        assert state() == earlier
        page.reload()
        assert state() == earlier
    open_report("?backend=gone&show=wrong")
    expect(page.locator("#count")).to_contain_text('This report has no backend "gone"')


@WIDTHS
def test_every_sort_of_failure_has_a_reason_an_expected_and_an_actual(failed, open_report, width):
    page = open_report("?show=wrong", width, failed.page)
    read = "s => ['.reason', '.expected', '.actual'].map(part => s.querySelector(part).innerText)"
    sections = page.locator(".details section").evaluate_all(f"all => all.map({read})")
    assert len(sections) == len(failed.promises) > 10
    assert all(all(texts) and NOT_RECORDED not in texts for texts in sections)
    assert len({reason for reason, _, _ in sections}) >= 6
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.fixture(scope="module")
def failed(toy, tmp_path_factory):
    """The page of a real run on the toy, by way of the compact form."""
    folder = tmp_path_factory.mktemp("failed")
    cases = [case for case in cases_of(toy.spec) if case.id.startswith(SORTS)]
    with Runner(toy.backend, jobs=1) as runner:
        run = runner.run(cases)
    (folder / "small.json").write_text(compact_text(results_of(run)))
    table = Table([read_results(folder / "small.json")], toy.spec)
    (folder / "report.html").write_text(html.page(table))
    promises = {case.id.partition("[")[0] for case, _ in run.wrong}
    return SimpleNamespace(page=folder / "report.html", promises=promises)


@pytest.mark.long
def test_the_committed_results_by_topic_on_each_screen_and_theme(open_report, tmp_path):
    table = Table(read_matrix(MATRIX), load())
    (tmp_path / "report.html").write_text(html.page(table))
    page = open_report(file=tmp_path / "report.html")
    assert {*table.labels} > {"reference", "tensorcontainer 0.9.0", "tensordict 0.15.7"}
    expect(page.locator("thead th + th")).to_have_text(table.labels)
    assert int(page.inner_text("#count").split()[0].replace(",", "")) == len(table.rows) > 800
    for topic, names in table.topics.items():
        page.fill("#search", table.title(topic))
        assert {*listed(page, "entry")} >= {*names}, topic
    page.fill("#search", "")
    page.select_option("#topic", "locking")
    assert listed(page, "entry") == table.topics["locking"]
    page.locator(".score a").last.click()
    wrong = table.score(table.columns[table.labels.index(page.input_value("#backend"))])["wrong"]
    expect(page.locator("#count")).to_contain_text(f"{wrong} API names")

    page.click("#clear")
    page.fill("#search", "td.__iter__")
    page.click(".promise .mark.wrong")
    for width, scheme, colour in [(375, "dark", "19, 20, 22"), (800, "light", "255, 255, 255")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        expect(page.locator("body")).to_have_css("background-color", f"rgb({colour})")
