"""Search on a small site, in Chromium. `test_whole_site.py` asks for every name."""

import re

from playwright.sync_api import expect


def results(site, page, query):
    page.goto(f"{site.url}/search.html")
    page.fill("#search-query", query)
    expect(page.locator("ul.search")).to_have_attribute("aria-busy", "false", timeout=30_000)
    return page.locator("ul.search li")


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
