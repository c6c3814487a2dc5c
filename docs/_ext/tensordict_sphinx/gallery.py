"""The tutorials: sphinx-gallery runs them on the reference, and makes a notebook of each."""

from __future__ import annotations

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

import tensordict_ref

from . import blocks, examples, uses
from .files import refresh
from .hosting import hosting_of
from .notebooks import first_cell
from .site import site_at

FOLDER = "tutorials"
_PACKAGES = ["matplotlib"]
# The gallery has taken the name off a `:ref:` role.
_ROLE = re.compile(r"(?::([\w:]+):|(?<!`)(?=`[^`]+\s<[\w:.-]+>`))`(?:([^`]+?)\s<([^`]+)>|([^`]+))`")


def configure(app: Sphinx, config: Config) -> None:
    config.sphinx_gallery_conf = {
        "examples_dirs": config.tdspec_tutorials,
        "gallery_dirs": FOLDER,
        "filename_pattern": r"\.py$",
        "within_subsection_order": "FileNameSortKey",
        "first_notebook_cell": first_cell(hosting_of(config), packages=_PACKAGES),
        "reset_modules": ("matplotlib", f"{uses.__name__}.around_script"),
        "reset_modules_order": "both",
        "abort_on_example_error": True,
        "download_all_examples": False,
        "write_computation_times": False,
        "min_reported_time": float("inf"),
        "remove_config_comments": True,
        "show_signature": False,
    } | config.sphinx_gallery_conf


def prepare(app: Sphinx) -> None:
    tensordict_ref.install()
    # The gallery keeps the notebook of an unchanged script, even if the first cell is another.
    folder = Path(app.srcdir, FOLDER)
    if refresh(folder / "first-cell.txt", app.config.sphinx_gallery_conf["first_notebook_cell"]):
        for checksum in folder.glob("*.md5"):
            checksum.unlink()
    for checksum in folder.glob("*.py.md5"):
        if not (folder / checksum.name.replace(".py.md5", uses.SUFFIX)).exists():
            checksum.unlink()
    # It also keeps the page of a script that is gone.
    scripts = {script.stem for script in _scripts(app)}
    for page in folder.glob("*.rst"):
        if page.stem not in {*scripts, "index"}:
            for stale in folder.glob(f"{page.stem}.*"):
                stale.unlink()


def tidy_notebooks(app: Sphinx) -> None:
    """The gallery leaves Sphinx's roles in the text, where a notebook would show them raw."""
    for file in Path(app.srcdir, FOLDER).glob("*.ipynb"):
        notebook = json.loads(file.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                text = _ROLE.sub(lambda role: _as_markdown(app, role), "".join(cell["source"]))
                cell["source"] = [text]
        refresh(file, json.dumps(notebook, indent=1) + "\n")


def _as_markdown(app: Sphinx, found: re.Match[str]) -> str:
    """What the page shows for a role. It is a link if the site has a URL."""
    site, hosting = site_at(app.srcdir), hosting_of(app.config)
    role, text, target = found[1], found[2], found[3] or found[4]
    if role == "doc":
        page = target[1:] if target.startswith("/") else f"{FOLDER}/{target}"
        text = text or _title(app, page)
        return f"[{text}]({hosting.site}/{page}.html)" if hosting else f'"{text}" on the site'
    if role in (None, "term"):
        return text or target
    code = f"`{text or (target.rpartition('.')[2] if target.startswith('~') else target)}`"
    document = site.documents.get(site.paths.get(target.removeprefix("~"), ""))
    return f"[{code}]({hosting.site}/{document}.html)" if hosting and document else code


def _title(app: Sphinx, page: str) -> str:
    """Pages are not yet read, so this is from the source. Sphinx reports one that is missing."""
    for file in (Path(app.srcdir, f"{page}{suffix}") for suffix in (".md", ".rst")):
        heading = r"(?m)^# (.+)|^(\w.*)\n===+$"
        if file.exists() and (found := re.search(heading, file.read_text(encoding="utf-8"))):
            return found[1] or found[2]
    return page


def drop_download_note(app: Sphinx, doctree: nodes.document) -> None:
    """The bar under the title takes its place."""
    for note in list(doctree.findall(nodes.note)):
        if "sphx-glr-download-link-note" in note["classes"]:
            note.parent.remove(note)


def ready_to_paste(app: Sphinx, doctree: nodes.document) -> None:
    """A tutorial's page says what its notebook's first cell would do."""
    code = (b for b in doctree.findall(nodes.literal_block) if b.get("language") == "Python")
    if app.env.docname.startswith(f"{FOLDER}/") and (first := next(code, None)):
        install = nodes.literal("", f"pip install {' '.join(_PACKAGES)}")
        needs = "Needs ", install, ". Each block goes on from those above it."
        note = blocks.unsearched(blocks.paragraph(*needs, classes=["spec-needs"]))
        first.replace_self([note, blocks.html(examples.script_html(first.astext()))])


def _scripts(app: Sphinx) -> list[Path]:
    return sorted(Path(app.srcdir, app.config.tdspec_tutorials).glob("*.py"))
