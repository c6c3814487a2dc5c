"""The first cell of every notebook, and a page's examples as a notebook."""

from __future__ import annotations

import doctest
import json
import re
import textwrap
import tomllib
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from tensordict_spec import Case, Entry, markup

from .hosting import CHECKOUT, WHEEL, Hosting
from .site import Site

# The extra that meets each requirement of an example.
EXTRAS = {
    "h5py": "h5",
    "mosaicml-streaming": "mds",
    "pandas": "tabular",
    "pyarrow": "tabular",
    "redis": "redis",
    "safetensors": "safetensors",
    "tqdm": "progress",
    "ucxx": "ucxx",
    "zarr": "zarr",
}

# What no install provides. The cells of such an example have the requirement as a tag.
_BEYOND_PIP = {
    "cuda": "This needs a GPU. In Colab, choose Runtime, then Change runtime type.",
    "redis": "This needs the program `redis-server`. In Colab: `!apt-get install redis-server`.",
    "ucxx": "This starts a UCXX server, and needs Linux.",
    "mosaicml-streaming": "This needs a build of torchvision that fits your torch.",
}

_FIRST_CELL = """\
# Install tensordict-spec, and make `import tensordict` mean its reference implementation.
import importlib.util, os, subprocess, sys

pip_install = [sys.executable, "-m", "pip", "install", "-q"]
if not importlib.util.find_spec("tensordict_ref"):
{find}
    subprocess.run([*pip_install, wheel], check=True)
{more}importlib.invalidate_caches()

import tensordict_ref

tensordict_ref.install()"""

# Where there is no pip, or no network, the notebook can still run on what the kernel has.
_MORE = "subprocess.run([*pip_install, {}])  # What else this notebook needs.\n"

_OWN_FOLDER = """

# Examples may write files. In a new folder they meet neither yours nor another notebook's.
import tempfile

os.chdir(tempfile.mkdtemp())"""

_UPLOAD = f"""\
    wheel = "{WHEEL}"  # The page of this notebook offers it.
    if not os.path.exists(wheel) and "google.colab" in sys.modules:
        print("Upload", wheel)
        importlib.import_module("google.colab.files").upload()
    if not os.path.exists(wheel):
        raise FileNotFoundError(f"Put {{wheel}}, from the notebook's page, in {{os.getcwd()}}")\
"""


def first_cell(
    hosting: Hosting | None, extras: Iterable[str] = (), packages: Sequence[str] = ()
) -> str:
    """It installs the extras' packages on their own, since the project may already be there."""
    wanted = sorted({*packages, *(name for extra in extras for name in _extras()[extra])})
    find = f'    wheel = "{hosting.site}/{WHEEL}"' if hosting else _UPLOAD
    more = _MORE.format(", ".join(map(json.dumps, wanted))) if wanted else ""
    return _FIRST_CELL.format(find=find, more=more)


@cache
def _extras() -> dict[str, list[str]]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["optional-dependencies"]


def notebook(site: Site, entry: Entry, hosting: Hosting | None) -> str:
    """The text of an .ipynb file. A page with no example gets a cell that runs its checks."""
    examples = _examples(site, entry)
    if examples:
        needs = {need for case in examples for need in case.requirements}
        parts = [_needing(case.requirements, _example(case)) for case in examples]
    else:
        checks = [{*c.requirements} for c in site.cases_in(entry.name) if c.type != "signature"]
        needs = set.intersection(*checks) if checks else set()
        lead = _cell("markdown", "This runs the checks of the page.")
        parts = [_needing(needs, [lead, _run(entry.name)])]
    extras = [EXTRAS[need] for need in needs & EXTRAS.keys()]
    introduction = [f"# {_escaped(entry.title or entry.name)}", _markdown(entry.summary)]
    cells = [
        _cell("code", first_cell(hosting, extras) + _OWN_FOLDER),
        _cell("markdown", "\n\n".join([*introduction, _markdown(entry.description or "")])),
        *(cell for part in parts for cell in part),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 4}, indent=1) + "\n"


def _examples(site: Site, entry: Entry) -> list[Case]:
    """Those of the page or, if a member has none, those of its class's page that show it."""

    def on_page(name: str) -> list[Case]:
        shown = [name, *(member.name for member in site.inline(name))]
        return [case for each in shown for case in site.cases_in(each) if case.type == "example"]

    owner, _, word = entry.name.rpartition(".")
    found = on_page(entry.name)
    if not found and owner in site.spec.entries:
        found = [case for case in on_page(owner) if re.search(rf"\.{word}\b", case.code)]
    # "Run all" stops at the first error, so what may not run here comes last.
    return sorted(found, key=lambda case: bool(case.requirements.keys() & _BEYOND_PIP))


def _needing(needs: Container[str], cells: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    tags = [need for need in _BEYOND_PIP if need in needs]
    lead, *rest = cells
    lead["source"] += [f"\n\n{_BEYOND_PIP[tag]}" for tag in tags]
    return [cell | {"metadata": {"tags": tags}} if tags else cell for cell in (lead, *rest)]


def needs_runner(case: Case) -> bool:
    """Whether an example needs what only `tdspec` sets up: several ranks, or its own network."""
    return case.ranks > 1 or "private-network" in case.requirements


def _example(case: Case) -> Iterator[dict[str, Any]]:
    yield _cell("markdown", _markdown(case.text))
    if needs_runner(case):
        note = "It needs processes of its own, so the next cell has `tdspec` run and check it."
        yield _cell("markdown", f"{textwrap.indent(case.code, '    ')}\n\n{note}")
        yield _run(case.id)
        return
    source = ""
    for statement in doctest.DocTestParser().get_examples(case.code):
        if statement.options.get(doctest.SKIP):
            source += textwrap.indent(statement.source, "# ")
        elif statement.exc_msg:
            body = textwrap.indent(statement.source, "    ")
            source += f"try:\n{body}except Exception as error:\n    print(repr(error))\n"
        else:
            source += statement.source
        if statement.want:  # A cell shows the value of its last statement alone.
            yield _cell("code", source)
            source = ""
    if source:
        yield _cell("code", source)


def _run(selection: str) -> dict[str, Any]:
    command = f'[sys.executable, "-m", "tensordict_conformance", "run", "-s", "{selection}"]'
    return _cell("code", f"print(subprocess.check_output({command}, text=True))")


def _cell(type: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": type, "metadata": {}, "source": source.rstrip().splitlines(keepends=True)}
    return cell | {"execution_count": None, "outputs": []} if type == "code" else cell


def _markdown(prose: str) -> str:
    spans = markup.spans(prose)
    return "".join(_escaped(text) if style == "text" else f"`{text}`" for style, text in spans)


def _escaped(text: str) -> str:
    return "".join(f"&#{ord(c)};" if c in "\\`*_[]<>&#$|~" else c for c in text)
