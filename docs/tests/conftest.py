"""Small real sites: a toy topic, one real topic, one tutorial, and the results of a real run."""

import contextlib
import fcntl
import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tensordict_spec import load

DOCS = Path(__file__).parents[1]
INDEX = "# Home\n\n```{toctree}\n:glob:\n\n*\ntutorials/index\nreference/*\n```\n"
SCREENS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 375, "height": 700}}
# The button's library selects the text in a box of its own, and asks the browser to copy that.
PRESS_ALL = """() => [...document.querySelectorAll("button.copybtn")].map((button) => {
  let text;
  document.execCommand = () => { text = document.querySelector("body > textarea").value; };
  button.click();
  return text;
})"""
TOY_RESULTS = {
    "reference": {
        "hostile": {"pass": "holds[dense] holds[lazy] broken"},
        "Toy.spin": {"pass": "signature backwards twice"},
    },
    "tensordict-0.15.7": {
        "hostile": {"pass": "holds[dense] broken", "fail: It <b>slips</b>.": "holds[lazy]"},
        "Toy.spin": {"pass": "signature twice", "fail": "backwards"},
    },
    "tensordict-0.11.0": {"Toy.spin": {"unsupported": "signature backwards twice"}},
}


class Project:
    """A source folder with the real configuration, and its site on a loopback server."""

    def __init__(self, root, url):
        self.root, self.url = root, url
        self.source, self.out = root / "docs", root / "out"

    def lay_out(self):
        shutil.copytree(DOCS / "tests" / "data", self.root, dirs_exist_ok=True)
        skipped = shutil.ignore_patterns("generated")
        reference = self.source / "reference"
        shutil.copytree(DOCS / "reference", reference, ignore=skipped, dirs_exist_ok=True)
        (self.source / "index.md").write_text(INDEX)
        (self.source / "limits.md").write_text("# Limits\n\n```{tdspec} unrun\n```\n")
        (self.source / "reports.md").write_text("# Reports\n")
        return self

    def build(self, *settings):
        settings = ("tdspec_paths=../toy", "tdspec_topics=toy,locking", *settings)
        command = [sys.executable, "-m", "sphinx", "-W", "--no-color", "-b", "html", "-c", DOCS]
        command += [f"-D{setting}" for setting in settings]
        return subprocess.run([*command, self.source, self.out], capture_output=True, text=True)

    def must_build(self, *settings):
        done = self.build(*settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return self

    def entry(self, name):
        return f"{self.url}/reference/generated/{name}.html"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def built_once(name, tmp_path_factory, build):
    """A site that tests only read, and that the workers of a parallel run share.

    If `TEST_SITE` names a folder, the site stays in it, and the next run builds what changed.
    """
    run = tmp_path_factory.getbasetemp()
    run = run.parent if "PYTEST_XDIST_WORKER" in os.environ else run
    root = Path(os.environ.get("TEST_SITE") or run, name)
    with served(root / "out") as url:
        project = Project(root, url)
        with (run / f"{name}.lock").open("a+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not lock.seek(0, os.SEEK_END):
                (project.lay_out().source / "matrix").mkdir(exist_ok=True)
                build(project)
                lock.write("built")
        yield project


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built with the results of a real run, and with no URLs."""

    def build(project):
        command = [sys.executable, "-m", "tensordict_conformance", "run", "--spec", "toy", "-j1"]
        command += ["-s", "hostile::holds", "-s", "hostile::broken"]
        run = subprocess.run([*command, "--json", "docs/matrix/reference.json"], cwd=project.root)
        assert run.returncode == 1
        project.must_build()

    yield from built_once("site", tmp_path_factory, build)


@pytest.fixture(scope="session")
def compared(tmp_path_factory):
    """A site with pictures, and with results for each release that the real site has.

    Those for the topic `locking` are the committed ones, and those for the toy are made up.
    """

    def build(project):
        for path in (DOCS / "matrix").glob("*.json"):
            results = json.loads(path.read_text(encoding="utf-8"))
            real = {name: found for name, found in results["entries"].items() if "lock" in name}
            toy = TOY_RESULTS.get(path.stem, TOY_RESULTS["reference"])
            fields = {key: results[key] for key in ("format", "backend", "edition")}
            text = json.dumps(fields | {"entries": real | toy})
            (project.source / "matrix" / path.name).write_text(text, encoding="utf-8")
        project.must_build("tdspec_paths=../toy,../drawn", "tdspec_topics=toy,drawn,locking")

    yield from built_once("compared", tmp_path_factory, build)


@pytest.fixture(scope="session")
def whole():
    """The real site, from the folder that `WHOLE_SITE` names."""
    if not (built := os.environ.get("WHOLE_SITE")):
        pytest.skip("`make test-whole-site` builds the site that this reads")
    with served(built) as url:
        yield SimpleNamespace(url=url, out=Path(built))


@pytest.fixture
def project(tmp_path):
    """Not yet built, and with no results."""
    with served(tmp_path / "out") as url:
        yield Project(tmp_path, url).lay_out()


@pytest.fixture(scope="session")
def spec():
    return load()


@pytest.fixture(scope="session")
def can_run():
    """Tells whether this machine has what a case needs."""

    @functools.cache
    def holds(probe):
        try:
            exec(probe, {})
        except Exception:
            return False
        return True

    # Those that open a port are left to `tdspec run`, which gives them a network of their own.
    return lambda case: (
        "private-network" not in case.requirements and all(map(holds, case.requirements.values()))
    )


@pytest.fixture(scope="session")
def press_all():
    """Gives what each copy button of a page copies."""
    return lambda page: page.evaluate(PRESS_ALL)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests of a module, since opening it costs more than most of them."""
    with browser.new_context(permissions=["clipboard-read"]) as context:
        yield context.new_page()


@pytest.fixture
def page(tab):
    """The tab, blank and with nothing stored. An error in one of its scripts fails the test."""
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    tab.set_viewport_size(SCREENS["desktop"])
    tab.emulate_media(color_scheme="light")
    yield tab
    tab.remove_listener("pageerror", note)
    tab.evaluate("location.protocol === 'http:' && localStorage.clear()")
    tab.goto("about:blank")
    assert not errors


@pytest.fixture(params=SCREENS)
def screen(request, page):
    """`page` at desktop width, and again at phone width."""
    page.set_viewport_size(SCREENS[request.param])
    return page


@pytest.fixture
def overflow(page):
    """Measures by how many pixels the page scrolls sideways."""
    script = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    return lambda: page.evaluate(script)
