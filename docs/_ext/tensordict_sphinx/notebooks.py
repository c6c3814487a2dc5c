"""The first cell of every notebook, and a page's examples as a notebook."""

from __future__ import annotations

import doctest
import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tensordict_spec import Case, Entry, markup

from .hosting import WHEEL, Hosting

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

_FIRST_CELL = """\
# Install tensordict-spec, and make `import tensordict` mean its reference implementation.
import importlib.util, os, subprocess, sys

if not importlib.util.find_spec("tensordict_ref"):
{find}
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", {wanted}], check=True)
    importlib.invalidate_caches()

import tensordict_ref

tensordict_ref.install()"""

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
    listed = ",".join(sorted(set(extras)))
    listed = listed and f"[{listed}]"
    if hosting:
        find = f'    wheel = "{hosting.site}/{WHEEL}"'
        project = f'f"tensordict-spec{listed} @ {{wheel}}"'
    else:
        find, project = _UPLOAD, f'f"./{{wheel}}{listed}"'
    return _FIRST_CELL.format(find=find, wanted=", ".join([project, *map(json.dumps, packages)]))


def notebook(entry: Entry, examples: Sequence[Case], hosting: Hosting | None) -> str:
    """The text of an .ipynb file. A page with no example gets a cell that runs its checks."""
    extras = [EXTRAS[need] for case in examples for need in case.requirements if need in EXTRAS]
    cells = [
        _cell("code", first_cell(hosting, extras)),
        _cell("markdown", f"# {_escaped(entry.title or entry.name)}\n\n{_markdown(entry.summary)}"),
    ]
    for case in examples:
        cells += _example(case)
    if not examples:
        cells += [_cell("markdown", "This runs the checks of the page."), _run(entry.name)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 4}, indent=1) + "\n"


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
