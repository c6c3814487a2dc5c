"""The page of a name, as a reader meets it on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect
from sphinx.errors import ConfigError

from tensordict_spec import SpecError, load
from tensordict_sphinx.pictures import pictures_html

expect.set_options(timeout=30_000)
# The luminance of an element's text, and of the nearest background behind it.
SHADES = """element => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const shade = (colours) => {
    for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const layers = [];
  for (let each = element; each; each = each.parentElement)
    layers.unshift(getComputedStyle(each).backgroundColor);
  return [shade([getComputedStyle(element).color]), shade(["white", ...layers])];
}"""


def item(page, id):
    return page.locator(f'[id="{id}"]')


def choose(page, release):
    page.get_by_label("Your release").select_option(release)


def notes(page):
    return page.locator(".spec-differs:visible")


def assert_legible(element, scheme):
    text, background = element.evaluate(SHADES)
    assert (background < 0.2) == (scheme == "dark")
    assert (max(text, background) + 0.05) / (min(text, background) + 0.05) >= 4.5


def test_a_sentence_is_marked_only_where_the_chosen_release_differs(compared, screen):
    screen.goto(compared.entry("hostile"))
    expect(screen.get_by_role("status")).to_contain_text("No known", use_inner_text=True)
    expect(notes(screen)).to_have_count(0)
    assert "0.15.7" not in screen.locator("#behaviour").inner_text()
    choose(screen, "tensordict 0.15.7")
    note = "Differs in tensordict 0.15.7, on lazy. It <b>slips</b>. Details"
    expect(notes(screen)).to_have_text([note])
    screen.get_by_role("link", name="1 difference, none on a plain TensorDict").click()
    expect(notes(item(screen, "hostile::holds"))).to_be_in_viewport()
    choose(screen, "tensordict 0.11.0")
    expect(notes(screen)).to_have_count(0)
    expect(screen.get_by_role("status")).to_contain_text("not tested", use_inner_text=True)


def test_the_choice_holds_on_other_pages_and_after_back(compared, screen):
    screen.goto(compared.entry("hostile"))
    choose(screen, "tensordict 0.15.7")
    screen.goto(compared.entry("tensordict.Toy"))
    expect(notes(screen.locator("#members"))).to_contain_text(["Differs in tensordict 0.15.7."])
    choose(screen, "tensordict 0.16.2")
    screen.go_back()
    expect(screen.get_by_label("Your release")).to_have_value("tensordict 0.16.2")
    expect(notes(screen)).to_have_count(0)
    screen.evaluate("localStorage.setItem('tdspec-release', 'tensordict 0.1')")
    screen.reload()
    expect(screen.get_by_label("Your release")).to_have_value("reference")


def test_an_inherited_member_unfolds_for_a_difference(compared, screen):
    screen.goto(compared.entry("tensordict.Top"))
    choose(screen, "tensordict 0.15.7")
    expect(screen.get_by_text("Turn the toy")).to_be_visible()
    expect(screen.get_by_text("The dizzy toy")).to_be_hidden()
    screen.get_by_role("link", name="1 difference").click()
    expect(notes(screen)).to_be_in_viewport()


def test_a_missing_name_is_said_once(compared, screen):
    screen.goto(compared.entry("tensordict.Toy.spin"))
    choose(screen, "tensordict 0.11.0")
    expect(notes(screen)).to_have_text(["Not in tensordict 0.11.0."])


def test_a_known_bug_leads_to_its_details(compared, screen):
    screen.goto(compared.entry("locking"))
    choose(screen, "tensordict 0.15.7")
    note = notes(screen).locator("p:has(a[href*=deviations])").first
    reason = note.inner_text().removeprefix(note.locator("strong").inner_text())
    note.get_by_role("link", name="Details").click()
    expect(screen.locator(":target")).to_contain_text(reason.removesuffix("Details").strip())


def test_one_table_compares_the_releases(compared, screen):
    screen.goto(compared.entry("hostile"))
    table = screen.locator(".spec-compatibility")
    expect(table).to_have_count(1)
    assert table.evaluate("table => table.scrollWidth <= table.parentElement.clientWidth")
    expect(table.locator("thead th").first).to_have_text("reference")
    for release, cells in [("0.15.7", ["✓", "✗", "◐"]), ("0.11.0", ["?", "?", "?"])]:
        expect(table.locator(f'td[data-column="tensordict {release}"]')).to_have_text(cells)
    expect(table.locator("tbody th")).to_have_text(["dense", "lazy", "Other checks"])
    table.get_by_role("link", name="✗").click()
    expect(notes(screen)).to_be_in_viewport()
    screen.locator(".spec-release").get_by_role("link", name="Legend").click()
    expect(screen.locator("article h1")).to_contain_text("How to read a page")


def test_a_check_comes_first_and_its_set_up_is_folded(compared, screen):
    screen.goto(compared.entry("drawn"))
    promise = item(screen, "drawn::set-up")
    shown = promise.locator("pre:visible")
    expect(shown).to_have_count(0)
    promise.get_by_text("Check", exact=True).click()
    expect(shown).to_have_text([">>> first + second 3"])
    promise.get_by_text("Set-up, which runs first (3 lines)").click()
    expect(shown).to_have_text([">>> first + second 3", "first = 1 second = 2 third = 3"])
    expect(promise.locator("button")).to_have_count(0)


def test_a_case_id_is_an_anchor(compared, screen):
    screen.goto(compared.entry("hostile") + "#hostile::holds[lazy]")
    holds = item(screen, "hostile::holds")
    expect(holds.locator(":target")).to_have_count(1)
    expect(holds).to_contain_text("Kinds: dense, lazy. Run it with tdspec run -s hostile::holds.")
    expect(item(screen, "hostile::unknowable")).to_contain_text("Not checked: Nobody can tell.")


def test_when_to_use_it_comes_before_the_examples(compared, screen):
    screen.goto(compared.entry("drawn"))
    expect(screen.locator("article h2").first).to_contain_text("When to use it")
    paragraphs = screen.locator("#when-to-use-it p")
    expect(paragraphs).to_have_text(
        ["Read it for the <b>pictures</b>.", "For a turn, see Toy.spin."]
    )
    expect(paragraphs.get_by_role("link")).to_have_count(1)


def test_many_members_are_listed_by_task(compared, screen, spec):
    screen.goto(compared.entry("tensordict.Wide"))
    listing = screen.locator("#members-by-task")
    names = listing.locator(":is(.spec-names, td:first-child p) > .name").all_inner_texts()
    assert sorted(names) == sorted(spec.members("TensorDictBase"))
    assert listing.bounding_box()["height"] * screen.viewport_size["width"] ** 0.5 < 260_000
    listing.locator(".spec-tasks").get_by_role("link", name="Locking").click()
    listing.locator("#locking:target").get_by_role("link", name="lock_", exact=True).first.click()
    expect(screen.locator("article h1")).to_contain_text("TensorDictBase.lock_")
    assert screen.locator("article h1").inner_html().startswith("TensorDictBase.<wbr>lock_")


PICTURES = {
    "in-place": "td after: obs is [2, 4] (changed); done is False (removed); agent is a tensordict;"
    " (agent, x) is 4; (agent, y) is 3 (moved from old);"
    """ <img src=x onerror="alert(3)"> is '</div><b>' (new).""",
    "selected": "part: obs is [1, 2]; next is a tensordict (left out);",
    "batch": "td.permute(1, 0) has the batch size [3, 2]. step has the feature dimensions []."
    " pixels has the feature dimensions [8, 8]. In order, step holds 0, 3, 1, 4, 2, 5.",
    "stack": "Member 2 has obs of shape [4], reward of shape []."
    " dense is dense, with one tensor for each key: obs of shape [3, 4], reward of shape [3].",
    "memory": 'td["obs"] and view["obs"] use one block of memory. copy["obs"] has memory of its',
    "flow": "Step 1 of policy, encoder, reads obs, and writes hidden."
    " Step 2 of policy, add, reads hidden and noise, and writes (agent, action)."
    " policy reads obs and noise,",
}


def test_pictures_show_the_values_of_their_examples(compared, screen):
    screen.goto(compared.entry("drawn"))
    for key, words in PICTURES.items():
        picture = item(screen, f"drawn::{key}").locator("figure").get_by_role("img")
        assert words in picture.get_attribute("aria-label")
        assert picture.evaluate("picture => picture.scrollWidth <= picture.clientWidth")
    expect(screen.locator("figure :is(img, b)")).to_have_count(0)
    expect(screen.locator(".pic-new")).to_contain_text('<img src=x onerror="alert(3)">')
    expect(item(screen, "drawn::memory").locator(".pic-unused")).to_have_text(["0", "2"])
    # No one dtype can read a block that holds two.
    assert set(item(screen, "drawn::packed").locator(".pic-cell").all_inner_texts()) == {""}
    expect(screen.locator(".pic-grid").last.locator("span")).to_have_text([*"031425"])
    expect(screen.locator(".pic-stack .pic-bar")).to_have_count(3 * 2 + 2)


@pytest.mark.parametrize(
    ("wish", "error", "cause"),
    [
        ("draw: {keys: tdd}", ConfigError, "bad.yaml:7: bad::one cannot be drawn: NameError"),
        ("draw: {flow: td}", ConfigError, "expected a module with in_keys, and got int"),
        ("draw: {tree: td}", SpecError, "bad.yaml:7: examples.one.draw.tree"),
        ("draw: {keys: td}\n    ranks: 2", SpecError, "leave out `needs` and `ranks`"),
    ],
)
def test_a_picture_that_cannot_be_drawn_names_its_line(tmp_path, monkeypatch, wish, error, cause):
    monkeypatch.setattr("tensordict_ref.install", lambda: None)  # Other tests share this process.
    text = 'name: bad\nsummary: Bad.\nexamples:\n  one:\n    text: One.\n    code: ">>> td = 1"\n'
    (tmp_path / "bad.yaml").write_text(f"{text}    {wish}\n")
    with pytest.raises(error, match=cause):
        spec = load([tmp_path / "bad.yaml"])
        pictures_html(spec, spec.entries["bad"], "one")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_fit_the_screen_and_follow_the_theme(compared, screen, overflow, scheme):
    screen.emulate_media(color_scheme=scheme)
    for name, selectors in {
        "tensordict.Wide": [".spec-names .name"],
        "drawn": [
            ".pic-cell",
            ".pic-feature",
            ".pic-pill",
            ".pic-mark",
            ".pic-value",
            "figcaption",
        ],
        "locking": [".spec-differs strong", "td.spec-pass", "select"],
    }.items():
        screen.goto(compared.entry(name))
        choose(screen, "tensordict 0.15.7")
        screen.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert overflow() == 0
        for selector in selectors:
            assert_legible(screen.locator(f"article {selector}:visible").first, scheme)


@pytest.mark.parametrize(
    ("system", "chosen"),
    [("light", "auto"), ("dark", "auto"), ("light", "dark"), ("dark", "light")],
)
def test_a_listing_wraps_and_follows_the_theme(compared, screen, overflow, system, chosen):
    screen.emulate_media(color_scheme=system)
    screen.goto(compared.entry("tensordict.TensorDictBase.lock_"))
    screen.evaluate("theme => localStorage.setItem('theme', theme)", chosen)
    screen.get_by_role("link", name="YAML", exact=True).click()
    expect(screen.locator(":target")).to_be_in_viewport()
    assert overflow() == 0
    assert screen.locator("pre").evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    for selector in ("header", "header a", "pre .nt", "pre .l"):
        assert_legible(screen.locator(selector).first, system if chosen == "auto" else chosen)


def test_the_button_copies_what_a_reader_would_type(compared, screen):
    screen.goto(compared.entry("tensordict.Toy.spin"))
    typed = "import tensordict\ntensordict.__name__\n"
    typed += '# tensordict.TensorDict(a=1)["b"]\n# 1 / 0  # doctest: +SKIP\n6 * 7'
    starts = {"reference": "import tensordict_ref; tensordict_ref.install()\n"}
    for release in ("reference", "tensordict 0.16.2"):
        choose(screen, release)
        expect(screen.locator("button.copybtn")).to_have_css("opacity", "1")
        screen.locator("button.copybtn").click()
        assert screen.evaluate("navigator.clipboard.readText()") == starts.get(release, "") + typed


def test_a_tutorial_says_what_it_needs_and_its_code_follows_the_release(compared, screen):
    starts = {"reference": "import tensordict_ref; tensordict_ref.install()\n"}
    for release in ("reference", "tensordict 0.16.2"):
        screen.goto(compared.entry("hostile"))
        choose(screen, release)
        screen.goto(f"{compared.url}/tutorials/freeze.html")
        expect(screen.locator(".spec-needs")).to_contain_text("Needs pip install matplotlib.")
        screen.locator("button.copybtn").click()
        copied = screen.evaluate("navigator.clipboard.readText()")
        assert copied.startswith(starts.get(release, "") + "import tensordict\nimport torch\n")


def test_an_example_says_what_it_needs(compared, screen):
    screen.goto(compared.entry("drawn"))
    expect(screen.locator(".spec-needs")).to_have_text(
        ["Needs pip install h5py, and a CUDA device."]
    )
