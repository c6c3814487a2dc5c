"""Search, in Chromium.

`WHOLE_SITE=docs/_build/html` asks for every name on that site. Otherwise the small site gets the
names of the whole spec.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import expect

from tensordict_spec import load
from tensordict_sphinx.search import NAMES, names_script
from tensordict_sphinx.site import Site

# Types each query, and gives the pages that are then listed.
ASK = """queries => queries.map(query => {
  const input = document.getElementById("search-query");
  input.value = query;
  input.dispatchEvent(new Event("input"));
  const links = [...document.querySelectorAll("ul.search a")];
  return links.map(a => a.getAttribute("href").split(".html")[0]);
})"""


def results(site, page, query):
    page.goto(f"{site.url}/search.html")
    page.fill("#search-query", query)
    expect(page.locator("ul.search")).to_have_attribute("aria-busy", "false", timeout=30_000)
    return page.locator("ul.search li")


def test_every_name_finds_its_page(site, page):
    whole = Site(load(), [], [])
    if built := os.environ.get("WHOLE_SITE"):
        page.goto(Path(built, "search.html").resolve().as_uri())
    else:
        page.route(f"**/{NAMES}*", lambda route: route.fulfill(body=names_script(whole)))
        page.goto(f"{site.url}/search.html")
    meant = defaultdict(set)
    for name, entry in whole.spec.entries.items():
        word = name.rpartition(".")[2]
        spellings = [word, *(entry.paths or [name])] if entry.type != "chapter" else [entry.title]
        spellings += [f"td.{word}"] * name.startswith("TensorDictBase.")
        for query in filter(None, spellings):
            meant[query].add(whole.documents[name])
    for path, name in whole.paths.items():
        if path.startswith(("tensordict.TensorDict.", "tensordict.nn.TensorDictSequential.")):
            meant[path].add(whole.documents[name])
    listed = dict(zip(meant, page.evaluate(ASK, list(meant))))
    assert len(listed) > 2000
    # A bare word that several names share lists them all, before any other page.
    wrong = {q: pages[:3] for q, pages in listed.items() if {*pages[: len(meant[q])]} != meant[q]}
    assert not wrong
    assert all(len(pages) == len(set(pages)) for pages in listed.values())
    for word in ("set", "keys", "to", "clone", "update", "mean", "split"):
        assert listed[word][0].endswith(f".TensorDictBase.{word}")


def test_the_box_of_any_page_leads_to_a_name_and_back(site, screen, overflow):
    screen.goto(f"{site.url}/index.html")
    if screen.viewport_size["width"] < 600:
        screen.click("label.nav-overlay-icon")
    screen.get_by_placeholder("Search").fill("td.unlock_()")
    screen.keyboard.press("Enter")
    expect(screen.locator("ul.search a").first).to_have_text("TensorDictBase.unlock_")
    assert overflow() == 0
    screen.fill("#search-query", "whirligig")
    screen.wait_for_url("**q=whirligig")
    screen.locator("ul.search a").first.click()
    expect(screen.locator("article h1")).to_contain_text("Toy.spin")
    screen.go_back()
    expect(screen.locator("#search-query")).to_have_value("whirligig")
    expect(screen.locator("ul.search .context")).to_contain_text("like a whirligig")


def test_snippets_quote_what_a_page_says(site, screen):
    found = results(site, screen, "locked")
    tutorial = found.filter(has_text="Freezing a batch").first
    expect(tutorial.locator(".context")).to_contain_text("A TensorDict can be locked.")
    expect(tutorial.locator("mark")).to_have_text("locked")
    texts = found.locator(".context").all_inner_texts()
    assert len(texts) > 5 and not re.search("Download|¶|>>>|✓", "".join(texts))


def test_ci_finds_the_backend_guide():
    """A heading outranks any text, and the small site has no manual."""
    guide = (Path(__file__).parents[1] / "backends.md").read_text(encoding="utf-8")
    assert re.search(r"(?m)^#+ .*\bCI\b", guide)


def test_a_word_of_a_heading_leads_to_its_section(site, screen):
    results(site, screen, "profile by").locator("a").first.click()
    expect(screen.locator(":target h2")).to_contain_text("By profile")


def test_a_query_and_a_page_stay_text(site, screen):
    found = results(site, screen, "<img src=x> alert onerror")
    expect(found.first).to_contain_text("<b>and</b>")
    expect(screen.locator("#search-results").locator("img, b, script")).to_have_count(0)
    for query in ("constructor", "__proto__ (", "...", "\\"):
        screen.fill("#search-query", query)
    expect(screen.locator(".search-summary")).to_have_text("No page matches.")
