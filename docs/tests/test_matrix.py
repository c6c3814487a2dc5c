"""The matrix, its report and the deviations, in Chromium."""

import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=30_000)
DOCS = Path(__file__).parents[1]


def test_a_figure_leads_to_its_failure_and_that_to_its_promise(site, screen, overflow):
    screen.goto(f"{site.url}/reference/matrix.html")
    screen.locator("#by-profile tr", has_text="standard").get_by_text("66.6%").click()
    expect(screen.locator("#count")).to_have_text("1 API name, 1 promise, 1 case")
    for part in (".reason", ".expected", ".actual"):
        expect(screen.locator(f".details {part}")).not_to_be_empty()
    assert overflow() == 0
    screen.click(".to-promise")
    expect(screen.locator(":target")).to_have_id("hostile::broken")
    screen.go_back()
    screen.get_by_role("link", name="Conformance matrix").click()
    expect(screen.locator("article h1")).to_contain_text("Conformance matrix")


def test_each_figure_lists_as_many_cases_as_it_counts(compared, page):
    page.goto(f"{compared.url}/reference/matrix.html")
    figures = page.locator(".spec-matrix a:has(.spec-count)").evaluate_all(
        "all => all.map(a => [a.search, a.querySelector('.spec-count').textContent])"
    )
    assert len(figures) > 30
    page.goto(f"{compared.url}/report.html")
    follow = """([query]) => {
      history.pushState(null, "", query);
      dispatchEvent(new PopStateEvent("popstate"));
      return document.getElementById("count").textContent;
    }"""
    for (query, figure), said in zip(figures, page.evaluate(f"all => all.map({follow})", figures)):
        passed, ran = map(int, figure.replace(",", "").split("of"))
        assert re.search(f", {ran - passed:,} cases?$", said), query


def test_the_matrix_and_the_report_fit_and_follow_the_chosen_theme(compared, screen, overflow):
    screen.goto(f"{compared.url}/reference/matrix.html")
    screen.evaluate("localStorage.setItem('theme', 'dark')")
    for path in ("reference/matrix.html", "report.html", "report.html?topic=locking&show=wrong"):
        screen.goto(f"{compared.url}/{path}")
        expect(screen.locator("body")).to_have_css("background-color", "rgb(19, 20, 22)")
        hidden = "all => all.filter(box => box.scrollWidth > box.clientWidth + 1).length"
        assert overflow() == screen.locator(".table-wrapper").evaluate_all(hidden) == 0, path


def test_deviations_are_counted_once_and_as_listed(site, screen, overflow):
    screen.goto(f"{site.url}/reference/deviations.html")
    count = screen.locator(".spec-deviation").count()
    expect(screen.locator("article")).to_contain_text(f"There are {count} known deviations")
    assert count > 1 and overflow() == 0
    for path in [DOCS.parent / "README.md", *DOCS.glob("*.md"), *DOCS.glob("reference/*.md")]:
        assert not re.search(r"\b\d\d+ (known )?deviations", path.read_text("utf-8")), path


def test_the_script_of_a_deviation_passes_on_the_reference(site, page, tmp_path):
    page.goto(f"{site.url}/reference/deviations.html")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download a script").first.click()
    started.value.save_as(script := tmp_path / "shows.py")
    assert page.locator(".spec-deviation").first.get_attribute("id") in script.read_text()
    subprocess.run([sys.executable, "-m", "tensordict_ref", script], check=True, cwd=tmp_path)
