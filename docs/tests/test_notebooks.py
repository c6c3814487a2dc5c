"""What the notebooks say and install, and what the tutorials are found to use."""

import json
import os
import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tensordict_sphinx.notebooks import first_cell, notebook
from tensordict_sphinx.site import Site

expect.set_options(timeout=30_000)


def sources(text):
    return ["".join(cell["source"]) for cell in json.loads(text)["cells"]]


def test_the_first_cell_installs_its_packages_where_the_project_already_is(tmp_path):
    wheel, info = tmp_path / "trinket-1-py3-none-any.whl", "trinket-1.dist-info"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("trinket.py", "")
        archive.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: trinket\nVersion: 1\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")
    (target := tmp_path / "installed").mkdir()
    pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PIP_TARGET": str(target)}
    program = f"{first_cell(None, packages=['trinket'])}\nimport trinket"
    subprocess.run([sys.executable, "-c", program], cwd=target, env=os.environ | pip, check=True)


def test_every_page_has_a_notebook_that_names_its_packages_and_no_file_of_the_docs(spec):
    site = Site(spec, [], [])
    cells = {name: sources(notebook(site, e, None)) for name, e in site.spec.entries.items()}
    for name, package in [("TensorDictBase.to_h5", "h5py"), ("from_parquet", "pyarrow")]:
        assert f'"{package}' in cells[name][0]
    assert "needs a GPU" in "".join(cells["TensorDictBase.cuda"])
    raw = re.compile(r"docs/\S+\.md|:(class|meth|func|attr|doc|ref):`")
    assert [name for name, texts in cells.items() if raw.search("".join(texts))] == []


def test_a_tutorials_notebook_reads_as_its_page(site, screen):
    screen.goto(f"{site.url}/tutorials/freeze.html")
    with screen.expect_download() as started:
        screen.get_by_role("link", name="Download Notebook").click()
    first, introduction, *_ = sources(started.value.path().read_text())
    assert '"matplotlib"' in first
    assert " ".join(introduction.split()).endswith(
        "A `TensorDict` can be locked. See `tensordict.TensorDict.unlock_`, "
        '"Limits" on the site and "how it is reported" on the site.'
    )


def test_a_name_lists_the_tutorials_that_really_called_it(site, screen):
    for name, count in [("lock_", 1), ("is_locked", 1), ("unlock_", 0)]:
        screen.goto(site.entry(f"tensordict.TensorDictBase.{name}"))
        expect(screen.locator("#tutorials-that-use-it li")).to_have_count(count)
    used = json.loads((site.source / "tutorials" / "freeze.uses.json").read_text())
    words = {name.rpartition(".")[2] for name in used}
    assert "get" in words and not words & {"float16", "clone"}
