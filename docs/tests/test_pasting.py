"""Every example runs as the real copy button gives it, with what its page asks for."""

import ast
import code
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tensordict_spec import cases_of
from tensordict_sphinx.examples import ACTIVATION, example_html, needs, sessions_html

# Each script gets a new `__main__` and an empty folder. One process saves an import of torch each.
RUNNER = """\
import functools, json, os, pathlib, runpy, sys, traceback

job = json.loads(pathlib.Path("job.json").read_text())
sys.modules.update({name: None for name in job["absent"] if name not in sys.modules})
import torch.distributed as dist

root, start, failed = pathlib.Path.cwd(), dist.init_process_group, False
for number, (id, script) in enumerate(job["scripts"].items()):
    (folder := root / f"{number}-{sys.argv[1]}").mkdir()
    os.chdir(folder)
    pathlib.Path("example.py").write_text(script)
    # In place of torchrun, whose server would listen on every interface.
    group = dict(init_method=(root / f"{number}").as_uri(), world_size=job["ranks"])
    dist.init_process_group = functools.partial(start, rank=int(sys.argv[1]), **group)
    try:
        runpy.run_path(str(folder / "example.py"), run_name="__main__")
    except Exception:
        failed = print(id, traceback.format_exc(), file=sys.stderr) or True
sys.exit(failed)
"""


@pytest.fixture(scope="module")
def copy(compared, browser, press_all):
    """Gives what the buttons of some blocks copy. They stand in for the text of a built page."""
    built = (compared.out / "index.html").read_text(encoding="utf-8")

    def press(blocks):
        added = f"<div style='display: none'>{''.join(blocks)}</div></article>"
        url, body = f"{compared.url}/index.html", built.replace("</article>", added)
        with browser.new_page() as page:
            page.route(url, lambda route: route.fulfill(body=body, content_type="text/html"))
            page.goto(url)
            return press_all(page)

    return press


@pytest.fixture(scope="module")
def copied(spec, copy):
    cases = [case for case in cases_of(spec) if case.type == "example"]
    return list(zip(cases, copy(map(example_html, cases)), strict=True))


def installed_with(names):
    """The distributions that `pip install` brings for these. Raises if one is not here."""
    found, wanted = set(), [Requirement(name) for name in names]
    while wanted:
        requirement = wanted.pop()
        name = canonicalize_name(requirement.name)
        for extra in {"", *requirement.extras} - {e for n, e in found if n == name}:
            found.add((name, extra))
            further = map(Requirement, metadata.requires(name) or [])
            wanted += [r for r in further if not r.marker or r.marker.evaluate({"extra": extra})]
    return {name for name, _ in found}


def run_scripts(folder, scripts, requirements, ranks=1):
    """The exit status of each rank, in a Python that can import only what `requirements` bring."""
    present, modules = installed_with(requirements), metadata.packages_distributions()
    absent = {m for m, of in modules.items() if present.isdisjoint(map(canonicalize_name, of))}
    job = {"absent": [*absent - {"tensordict"}], "scripts": scripts, "ranks": ranks}
    folder.mkdir()
    (folder / "job.json").write_text(json.dumps(job))
    options = {"cwd": folder, "env": os.environ | {"GLOO_SOCKET_IFNAME": "lo"}}
    command = ["timeout", "600", sys.executable, "-W", "ignore", "-c", RUNNER]
    runs = [
        subprocess.Popen([*command, str(rank)], stdout=subprocess.DEVNULL, **options)
        for rank in range(ranks)
    ]
    return [run.wait() for run in runs]


def test_each_runs_as_a_script_with_only_what_its_page_names(spec, copied, can_run, tmp_path):
    groups = defaultdict(dict)
    for case, text in copied:
        assert text.startswith(f"{ACTIVATION}\n")
        if can_run(case):
            packages = " ".join(re.findall("`pip install (.*?)`", needs(spec, case)))
            groups[packages, case.ranks][case.id] = text
    assert len(groups["", 1]) > 0.85 * len(copied)
    for number, ((packages, ranks), scripts) in enumerate(groups.items()):
        wanted = ["tensordict-spec", *packages.split()]
        assert run_scripts(tmp_path / str(number), scripts, wanted, ranks) == [0] * ranks


def test_a_package_that_the_page_does_not_name_is_missing(tmp_path, capfd):
    assert run_scripts(tmp_path / "run", {"one": "import sphinx"}, ["tensordict-spec"]) == [1]
    assert "ModuleNotFoundError" in capfd.readouterr().err


def test_the_blocks_of_a_page_of_the_manual_run_in_order(copy, tmp_path):
    pages = {}
    for path in Path(__file__).parents[1].glob("*.md"):
        text = path.read_text(encoding="utf-8")
        if codes := re.findall(r"^```pycon\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            pages[path.stem] = "\n".join(copy(sessions_html(codes)))
            assert "tensordict_ref.install()" in pages[path.stem]
    assert "getting-started" in pages
    assert run_scripts(tmp_path / "run", pages, ["tensordict-spec[h5,tabular]"]) == [0]


class Prompt(code.InteractiveConsole):
    """Python's prompt, which collects the statements that it would run."""

    def __init__(self):
        super().__init__()
        self.statements = []

    def runcode(self, _):
        self.statements.append("\n".join(self.buffer))

    def showsyntaxerror(self, *_, **__):
        raise


def test_pythons_prompt_reads_each_as_the_same_program(copied):
    for case, text in copied:
        if case.ranks == 1:
            prompt = Prompt()
            waits = [prompt.push(line) for line in [*text.split("\n"), ""]]
            assert not waits[-1], case.id
            read = ast.parse("\n".join(prompt.statements))
            assert ast.dump(read) == ast.dump(ast.parse(text)), case.id
