"""The tutorials: sphinx-gallery runs them on the reference, and pages list those that use them."""

from __future__ import annotations

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

import tensordict_ref
from tensordict_spec import Spec

from .files import refresh
from .hosting import hosting_of
from .notebooks import first_cell

FOLDER = "tutorials"
_ROLE = re.compile(r":`(?:[^`<]*<)?~?(tensordict\.[\w.]+)")
# An attribute with one of these names may belong to something else than a tensordict.
_COMMON = {name for cls in (torch.Tensor, torch.nn.Module, dict, list, str) for name in dir(cls)}
_COMMON |= {"set", "save", "load", "map", "send", "recv", "stack", "cat", "pad", "reduce"}


def configure(app: Sphinx, config: Config) -> None:
    config.sphinx_gallery_conf = {
        "examples_dirs": config.tdspec_tutorials,
        "gallery_dirs": FOLDER,
        "filename_pattern": r"\.py$",
        "within_subsection_order": "FileNameSortKey",
        "first_notebook_cell": first_cell(hosting_of(config), packages=["matplotlib"]),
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
    # It also keeps the page of a script that is gone.
    scripts = {script.stem for script in _scripts(app)}
    for page in folder.glob("*.rst"):
        if page.stem not in {*scripts, "index"}:
            for stale in folder.glob(f"{page.stem}.*"):
                stale.unlink()


def tidy_notebooks(app: Sphinx) -> None:
    """The gallery leaves Sphinx's roles in the text, where a notebook would show them raw."""
    for file in Path(app.srcdir, FOLDER).glob("*.ipynb"):
        text = re.sub(r":doc:`/([\w/-]+)`", r"`docs/\1.md`", file.read_text(encoding="utf-8"))
        refresh(
            file, re.sub(r":(?:class|meth|func|attr):`(?:~(?:\w+\.)*)?([\w.]+)`", r"`\1`", text)
        )


def drop_download_note(app: Sphinx, doctree: nodes.document) -> None:
    """The bar under the title takes its place."""
    for note in list(doctree.findall(nodes.note)):
        if "sphx-glr-download-link-note" in note["classes"]:
            note.parent.remove(note)


def uses(app: Sphinx, spec: Spec, paths: dict[str, str]) -> dict[str, list[str]]:
    """The tutorials' pages, by the entries that they use. `paths` gives each path's entry."""
    found = defaultdict(list)
    for script in _scripts(app):
        source = script.read_text(encoding="utf-8")
        tree = ast.parse(source)
        named = {*_imported(tree), *_ROLE.findall(source)}
        entries = {paths[path] for path in named if path in paths}
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        attributes -= _COMMON - set(_seen_on_ours(Path(app.srcdir, FOLDER, script.name)))
        for owner in {*entries, "TensorDictBase"} & spec.entries.keys():
            members = (paths.get(f"tensordict.{owner}.{name}") for name in attributes)
            entries.update(filter(None, members))
        for name in entries:
            found[name].append(f"{FOLDER}/{script.stem}")
    return found


def _scripts(app: Sphinx) -> list[Path]:
    return sorted(Path(app.srcdir, app.config.tdspec_tutorials).glob("*.py"))


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute):
            yield ast.unparse(node)


def _seen_on_ours(script: Path) -> Iterator[str]:
    """The attributes that the gallery, having run the script, found on the reference's objects."""
    record = script.with_suffix(".codeobj.json")
    if record.exists():
        for name, owners in json.loads(record.read_text(encoding="utf-8")).items():
            if any(owner["module"].startswith("tensordict") for owner in owners):
                yield name.rpartition(".")[2]
