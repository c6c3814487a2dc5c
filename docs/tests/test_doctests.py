"""pytest-doctestplus runs the README, the manual, and the examples as the pages render them.

It runs in a process of its own, in which `import tensordict` means the reference. A real kernel
runs the notebooks of the same examples.
"""

import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import nbclient
import nbformat
import pytest

from tensordict_spec import cases_of
from tensordict_sphinx.examples import example_html
from tensordict_sphinx.hosting import WHEEL
from tensordict_sphinx.notebooks import first_cell, needs_runner, notebook

ROOT = Path(__file__).parents[2]
SETTINGS = """\
[pytest]
doctest_plus = enabled
doctest_plus_atol = 1.5e-4
doctest_optionflags = ELLIPSIS NORMALIZE_WHITESPACE FLOAT_CMP IGNORE_EXCEPTION_DETAIL
addopts = --doctest-rst -p no:cacheprovider -W ignore
"""
FRESH_START = """\
import pytest, torch

@pytest.fixture(autouse=True)
def fresh_start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(0)
"""


def run_doctests(folder, texts):
    for name, text in {"pytest.ini": SETTINGS, "conftest.py": FRESH_START, **texts}.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "tensordict_ref", "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    assert f"{len(texts)} passed" in done.stdout


def sessions(markdown):
    """The fenced blocks that start with a prompt, each on the lines that it has in the file."""
    kept = ""
    for block in re.finditer(r"^```\w*\n(.*?)^```$", markdown, re.MULTILINE | re.DOTALL):
        if block[1].startswith(">>>"):
            kept += "\n" * (markdown.count("\n", 0, block.start(1)) - kept.count("\n")) + block[1]
    return kept


def test_getting_started_names_the_wheel_that_the_site_hosts():
    text = (ROOT / "docs" / "getting-started.md").read_text("utf-8")
    assert set(re.findall(r"[\w.-]+\.whl", text)) == {WHEEL}


def test_the_readme_and_the_manual(tmp_path):
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/reference/*.md")]
    texts = {f"{f.parent.name}-{f.name}.rst": sessions(f.read_text("utf-8")) for f in files}
    assert texts["docs-getting-started.md.rst"]
    run_doctests(tmp_path, {name: text for name, text in texts.items() if text})


@pytest.fixture(scope="module")
def examples(spec, can_run):
    """Each example that can run here in one process, with its entry."""
    cases = [case for case in cases_of(spec) if case.type == "example"]
    runnable = [case for case in cases if not needs_runner(case) and can_run(case)]
    assert len(runnable) > 0.9 * len(cases)
    return [(spec.entries[case.entry], case) for case in runnable]


def test_the_rendered_examples(tmp_path, examples):
    texts = {}
    for number, (_, case) in enumerate(examples):
        shown = unescape(re.sub('<span class="spec-copy-only"># |<[^>]*>', "", example_html(case)))
        texts[f"{number}-{case.id.replace('::', '-')}.rst"] = shown
    run_doctests(tmp_path, texts)


@pytest.mark.long
def test_the_notebooks_of_the_examples(tmp_path, examples):
    """All in one kernel, since each new one would import torch. Each gets a folder of its own."""
    whole = nbformat.v4.new_notebook()
    # The packages are there, so one first cell that installs none stands for all.
    whole.cells.append(nbformat.v4.new_code_cell(first_cell(None)))
    for number, (entry, case) in enumerate(examples):
        site = SimpleNamespace(cases_in=lambda _, case=case: [case], inline=lambda _: [])
        first, *cells = nbformat.reads(notebook(site, entry, None), as_version=4).cells
        (folder := tmp_path / str(number)).mkdir()
        first.source = f"import os; os.chdir({str(folder)!r})"
        whole.cells += [first, *cells]
    whole.cells[0].pop("id")
    whole.nbformat_minor = 4  # Cells without ids.
    nbclient.execute(whole, kernel_name="python3", startup_timeout=300)
