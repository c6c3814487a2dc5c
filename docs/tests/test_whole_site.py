"""What only the real site can show, in Chromium: its search, its manual and its tutorials."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tensordict_sphinx.examples import ACTIVATION
from tensordict_sphinx.site import Site

expect.set_options(timeout=30_000)
TUTORIALS = sorted((Path(__file__).parents[2] / "tutorials").glob("*.py"))
# Types each query, and gives the pages that each result then links to.
ASK = """queries => queries.map(query => {
  const input = document.getElementById("search-query");
  input.value = query;
  input.dispatchEvent(new Event("input"));
  const pageOf = (link) => link.getAttribute("href").split(".html")[0];
  const results = [...document.querySelectorAll("ul.search li")];
  return results.map(result => [...result.querySelectorAll("a")].map(pageOf));
})"""


def test_every_name_is_in_the_first_result(whole, page, spec):
    site = Site(spec, [], [])
    meant = defaultdict(set)
    for name, entry in site.spec.entries.items():
        word = name.rpartition(".")[2]
        spellings = [word, *(entry.paths or [name])] if entry.type != "chapter" else [entry.title]
        spellings += [f"td.{word}"] * name.startswith("TensorDictBase.")
        for query in filter(None, spellings):
            meant[query].add(site.documents[name])
    for path, name in site.paths.items():
        if path.startswith(("tensordict.TensorDict.", "tensordict.nn.TensorDictSequential.")):
            meant[path].add(site.documents[name])
    page.goto(f"{whole.url}/search.html")
    listed = dict(zip(meant, page.evaluate(ASK, list(meant))))
    assert len(listed) > 2000
    # A chapter may be titled like a name, as `torch.vmap` is. Each then has a result of its own.
    chapters = {entry.title for entry in site.spec.entries.values() if entry.type == "chapter"}
    for query, results in listed.items():
        pages = [each for result in results for each in result]
        first = pages[:2] if query in chapters else results[0]
        assert pages[0] in meant[query] and meant[query] <= {*first}, query
        assert len(pages) == len(set(pages)), query
    for word in ("set", "keys", "to", "clone", "update", "mean", "split"):
        assert listed[word][0][0].endswith(f".TensorDictBase.{word}")


def test_a_question_leads_to_its_answer(whole, screen, overflow):
    screen.goto(f"{whole.url}/search.html")
    for query, first in [
        ("save to disk", "TensorDictBase.save"),
        ("move to gpu", "TensorDictBase.to"),
        ("convert to dict", "TensorDictBase.to_dict"),
        ("include_nested", "TensorDictBase.keys"),
        ("continuous integration", "Writing a backend"),
        ("forward", "nn.TensorDictModule.forward"),
    ]:
        screen.fill("#search-query", query)
        expect(screen.locator("ul.search a").first).to_have_text(first)
    namesakes = screen.locator(".search-namesakes")
    expect(namesakes).to_contain_text("nn.TensorDictSequential.forward")
    expect(namesakes).to_be_in_viewport(ratio=1)
    assert overflow() == 0
    screen.fill("#search-query", "CI")
    screen.locator("ul.search a").first.click()
    expect(screen.locator(":target")).to_contain_text("runs-on: ubuntu-latest")


def test_getting_started_offers_the_wheel_that_it_installs(whole, screen):
    screen.goto(f"{whole.url}/index.html")
    screen.locator("article").get_by_role("link", name="Getting started").click()
    with screen.expect_download() as started:
        screen.get_by_role("link", name="download its wheel").click()
    name = started.value.suggested_filename
    assert started.value.path().read_bytes() == (whole.out / name).read_bytes()
    expect(screen.locator("article pre").first).to_have_text(f"$ pip install {name}")


def test_the_manual_and_the_busiest_pages_fit_the_screen(whole, screen, overflow):
    names = sorted(whole.out.glob("reference/generated/*.html"), key=lambda p: p.stat().st_size)
    others = [*whole.out.glob("*.html"), *whole.out.glob("reference/*.html")]
    for path in [*others, *whole.out.glob("tutorials/0[16]*.html"), *names[-3:]]:
        screen.goto(f"{whole.url}/{path.relative_to(whole.out)}")
        assert overflow() == 0, path.name


def test_a_promise_says_each_difference_once(whole, page):
    page.goto(f"{whole.url}/reference/generated/keys.html")
    read = "all => all.map(note => [...note.querySelectorAll('p')].map(line => line.textContent))"
    notes = page.locator(".spec-differs").evaluate_all(read)
    reasons = [[line.partition(". ")[2] for line in note] for note in notes]
    assert reasons and all(len(each) == len(set(each)) for each in reasons)


@pytest.mark.parametrize("script", TUTORIALS, ids=lambda script: script.stem)
def test_the_buttons_of_a_tutorial_copy_its_script(whole, page, press_all, script):
    """The build has run that script."""
    page.goto(f"{whole.url}/tutorials/{script.stem}.html")
    copied = ast.parse("\n".join(press_all(page))).body
    _, *written = ast.parse(script.read_text(encoding="utf-8")).body
    assert [*map(ast.dump, copied)] == [*map(ast.dump, ast.parse(ACTIVATION).body + written)]
