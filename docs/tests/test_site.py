"""The built site, as a reader meets it in Chromium and in a kernel."""

import json
import os
import re
import subprocess
import sysconfig
import venv
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import nbclient
import nbformat
import pytest
from playwright.sync_api import expect
from sphinx.util.inventory import InventoryFile

expect.set_options(timeout=30_000)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).first.click()
    return started.value


def item(page, id):
    return page.locator(f'[id="{id}"]')


def test_spec_text_stays_text(site, page):
    page.goto(site.entry("hostile"))
    article = page.locator("article")
    expect(article.locator("h1")).to_contain_text("*Stars* <b>and</b> `ticks`_")
    expect(article).to_contain_text('<img src=x onerror="alert(1)"> :ref:nowhere |pipe| *star* --')
    expect(article).to_contain_text("<script>alert(2)</script> stays text")
    expect(article).to_contain_text('"</details><i>"')
    expect(article.locator("img, script, b, i")).to_have_count(0)
    first = json.loads(download(page, "Download Notebook").path().read_text())["cells"][1]
    assert "<" not in "".join(first["source"])


def test_what_never_had_a_gpu_says_so(site, page):
    page.goto(site.entry("hostile"))
    expect(item(page, "hostile::on-gpu")).to_contain_text("never run on a GPU")
    expect(item(page, "hostile::holds")).not_to_contain_text("GPU")
    page.get_by_role("link", name="never run on a GPU").click()
    page.locator("#tags").get_by_role("link", name="the limits").click()
    expect(page.locator("article table")).to_contain_text("on-gpu")


def test_a_class_shows_its_members_in_full(site, page):
    for name, section in [("Toy", "#members"), ("Top", "#inherited-members")]:
        page.goto(site.entry(f"tensordict.{name}"))
        for text in ("spin(turns=1)", "goes round", "dizzy toy", "go backwards", ">>> 6 * 7"):
            expect(page.locator(section)).to_contain_text(text)


def test_a_parameter_shows_only_the_versions_that_are_its_own(site, page):
    page.goto(site.entry("tensordict.Toy"))
    expect(page.locator(".spec-summary").first).to_contain_text("added after 0.11.0, by 0.13.0")
    tags = page.locator("#parameters .spec-tag")
    expect(tags).to_have_text(
        ["keyword only", "added after 0.13.0, by 0.14.3", "deprecated in 0.15"]
    )


def test_a_page_leads_to_its_yaml_its_source_and_its_tutorial(site, page):
    for label, line in [("YAML", "name: TensorDictBase.lock_"), ("Source", "def lock_(")]:
        page.goto(site.entry("tensordict.TensorDictBase.lock_"))
        page.get_by_role("link", name=label, exact=True).click()
        expect(page.locator(":target")).to_contain_text(line)
    page.go_back()
    page.locator("#tutorials-that-use-it").get_by_role("link", name="Freezing a batch").click()
    expect(page.locator(".sphx-glr-script-out")).to_contain_text("frozen by tensordict_ref True")


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("reference/generated/tensordict.Toy.spin", ["'tensordict_ref'", "KeyError(", "42"]),
        ("tutorials/freeze", ["frozen by tensordict_ref True"]),
    ],
)
def test_a_downloaded_notebook_runs_in_a_kernel(site, page, path, shown, tmp_path):
    page.goto(f"{site.url}/{path}.html")
    expect(page.get_by_role("link", name=re.compile("Colab|GitHub"))).to_have_count(0)
    assert download(page, "Download Wheel").suggested_filename.endswith(".whl")
    download(page, "Download Notebook").save_as(tmp_path / "page.ipynb")
    notebook = nbformat.read(tmp_path / "page.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not re.search(r":\w+:`", json.dumps(notebook))
    nbclient.execute(notebook, cwd=str(tmp_path), startup_timeout=300)
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert all(text in outputs for text in shown), outputs


def test_no_link_is_dead(site):
    pages = {path: path.read_text(encoding="utf-8") for path in site.out.rglob("*.html")}
    del pages[site.out / "report.html"]  # Its script makes its links.
    for path, text in pages.items():
        for url in map(unescape, re.findall(r'<[^<>]* (?:href|src)="([^"]+)"', text)):
            if not re.match(r"https?:", url):
                file, _, anchor = unquote(url).partition("#")
                target = (path.parent / file.partition("?")[0]).resolve() if file else path
                assert target.is_file(), f"{path}: {url}"
                assert not anchor or f'id="{anchor}"' in pages[target], f"{path}: {url}"


def test_the_inventory_has_inherited_names_and_none_of_torch(site):
    inventory = InventoryFile.loads((site.out / "objects.inv").read_bytes(), uri="").data
    methods = inventory["py:method"]
    assert (
        methods["tensordict.TensorDict.lock_"].uri == methods["tensordict.TensorDictBase.lock_"].uri
    )
    assert "tensordict.Toy" in inventory["py:class"]
    assert all(name.startswith("tensordict.") for name in methods)


def run_first_cell(notebook, folder):
    """In a Python that has this one's packages, but for the project."""
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder / "env")}))
    if not packages.exists():
        venv.create(folder / "env", symlinks=True)
        for path in Path(sysconfig.get_path("purelib")).iterdir():
            if "tensordict" not in path.name and path.name != "__pycache__":
                (packages / path.name).symlink_to(path)
    cell = "".join(json.loads(notebook.read_text())["cells"][0]["source"])
    program = f"{cell}\nimport tensordict\nprint(tensordict.__file__)"
    environment = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1"}
    command = [folder / "env" / "bin" / "python", "-c", program]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_first_cell_installs_an_uploaded_wheel(site, tmp_path):
    notebook, (wheel,) = site.out / "_notebooks" / "hostile.ipynb", site.out.glob("*.whl")
    assert f"FileNotFoundError: Put {wheel.name}" in run_first_cell(notebook, tmp_path).stderr
    (tmp_path / wheel.name).write_bytes(wheel.read_bytes())
    done = run_first_cell(notebook, tmp_path)
    assert re.match(f"{re.escape(str(tmp_path))}/env/.*/tensordict_ref/", done.stdout), done.stderr


@pytest.mark.long
def test_later_builds_follow_an_edit_and_the_urls(project, page, tmp_path):
    project.must_build()
    page.goto(f"{project.url}/reference/matrix.html")
    expect(page.locator("article")).to_contain_text("This build has no results")

    pages = list((project.out / "reference" / "generated").glob("*.html"))
    times = {path: path.stat().st_mtime_ns for path in pages}
    spec = project.root / "toy" / "toy.yaml"
    spec.write_text(spec.read_text().replace("dizzy", "giddy"))
    project.must_build()
    written = {path for path in pages if path.stat().st_mtime_ns != times[path]}
    assert {path.stem for path in written} == {
        f"tensordict.{n}" for n in ("Toy", "Toy.spin", "Top")
    }
    assert all("giddy" in path.read_text() for path in written)

    project.must_build(f"tdspec_urls=https://github.com/owner/name,{project.url}/")
    colab = "https://colab.research.google.com/github/owner/name/blob/gh-pages/"
    for url, source in [
        (project.entry("tensordict.TensorDictBase.lock_"), "spec/tensordict_spec/api/locking/"),
        (f"{project.url}/tutorials/freeze.html", "tutorials/freeze.py"),
    ]:
        page.goto(url)
        links = {
            a.inner_text(): a.get_attribute("href") for a in page.locator("article nav a").all()
        }
        assert links["View on GitHub"].startswith(
            f"https://github.com/owner/name/blob/HEAD/{source}"
        )
        notebook = project.out / links["Run in Google Colab"].removeprefix(colab)
        assert notebook.read_bytes() == download(page, "Download Notebook").path().read_bytes()
        assert f"{project.url}/tensordict_spec-" in notebook.read_text()
    done = run_first_cell(notebook, tmp_path)
    assert done.stdout.startswith(str(tmp_path)), done.stderr
