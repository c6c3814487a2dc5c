"""The report, in a real browser."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tensordict_conformance.reports import read_matrix

MATRIX = Path(__file__).parents[2] / "docs" / "matrix"
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!--"


@pytest.fixture
def open_report(page):
    """Opens report.html. The page may load nothing else, and may log no error."""
    faults, requests = [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def load():
        page.goto(Path("report.html").resolve().as_uri())
        return page

    yield load
    assert not faults and len(requests) == 1


def test_a_failure_opens_onto_its_promise_output_and_script(tdspec, toy, saved, open_report):
    scale = dict.fromkeys(tdspec("list", "-s", "scale").out.split(), "pass")
    failure = {"status": "fail", "actual": MARKUP, "output": "\x1b[2J"}
    first = saved("first", scale | {"bad::value[dense]": failure}, version=MARKUP)
    second = saved("second", scale | {"bad::value[dense]": "unsupported"})
    assert tdspec("report", first, second).code == 0
    page = open_report()
    expect(page.locator("thead th").nth(1)).to_have_text(f"first {MARKUP}")
    expect(page.locator(".topic td")).to_have_text(["1 of 2", "1 of 2"])
    expect(page.locator(".entry .mark")).to_have_text(["wrong", "unsupported", "pass", "pass"])

    page.fill("#search", "multiplied leaf")
    expect(page.locator(".entry th")).to_have_text(["scale"])
    page.select_option("#show", "wrong")
    expect(page.locator("#count")).to_have_text("Nothing matches.")
    page.fill("#search", "")
    page.select_option("#backend", label="second 1.0")
    expect(page.locator(".entry")).to_have_count(0)
    page.select_option("#backend", index=0)
    page.click(".entry .mark.wrong")
    expect(page.locator(".promise th")).to_have_text(["valueWrong value."])
    page.click(".promise .mark.wrong")
    expect(page.locator(".details .actual")).to_have_text(MARKUP)
    expect(page.locator(".details .output")).to_have_text("\\x1b[2J")
    assert page.locator("img").count() == 0 and page.title() == "TensorDict conformance"

    page.click(".script summary")
    Path("repeat.py").write_text(page.inner_text(".script pre"))
    environment = os.environ | {"PYTHONPATH": toy.backend.removeprefix("path:")}
    done = subprocess.run([sys.executable, "repeat.py"], env=environment, capture_output=True)
    assert done.returncode == 1 and b"2.001" in done.stderr + done.stdout


def test_one_page_has_a_column_for_each_committed_backend(tdspec, open_report):
    assert tdspec("report", MATRIX).code == 0
    page = open_report()
    columns = read_matrix(MATRIX)
    labels = {column.label for column in columns}
    assert labels > {"reference", "tensorcontainer 0.9.0", "tensordict 0.11.0", "tensordict 0.15.7"}
    expect(page.locator("thead th + th")).to_have_text([column.label for column in columns])
    entries = {outcome.entry for column in columns for outcome in column.cases.values()}
    assert int(page.inner_text("#count").split()[0]) == len(entries) > 800
    page.fill("#search", "TensorDictBase.__iter__")
    marks = page.locator(".entry .mark")
    expect(marks.nth([c.backend.name for c in columns].index("tensorcontainer"))).to_have_text(
        "wrong"
    )
