"""pytest-doctestplus runs the README, the manual, and the examples as the pages render them.

It runs in a process of its own, in which `import tensordict` means the reference.
"""

import re
import subprocess
import sys
from html import unescape
from pathlib import Path

from tensordict_spec import cases_of, load
from tensordict_sphinx.blocks import code_html
from tensordict_sphinx.notebooks import needs_runner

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


def can_run(case):
    try:
        for probe in case.requirements.values():
            exec(probe, {})
    except Exception:
        return False
    return True


def test_the_readme_and_the_manual(tmp_path):
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/reference/*.md")]
    texts = {f"{f.parent.name}-{f.name}.rst": sessions(f.read_text("utf-8")) for f in files}
    assert texts["docs-getting-started.md.rst"]
    run_doctests(tmp_path, {name: text for name, text in texts.items() if text})


def test_the_rendered_examples(tmp_path):
    examples = [case for case in cases_of(load()) if case.type == "example"]
    texts = {
        f"{number}-{case.id.replace('::', '-')}.rst": unescape(
            re.sub("<[^>]*>", "", code_html(case.code))
        )
        for number, case in enumerate(examples)
        if not needs_runner(case) and can_run(case)
    }
    assert len(texts) > 0.9 * len(examples)
    run_doctests(tmp_path, texts)
