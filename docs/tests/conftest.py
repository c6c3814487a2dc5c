"""Small real sites: a toy topic, one real topic, one tutorial, and the results of a real run."""

import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1]
INDEX = "# Home\n\n```{toctree}\n:glob:\n\n*\ntutorials/index\nreference/*\n```\n"
SCREENS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 375, "height": 700}}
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


def serve(root):
    handler = functools.partial(QuietHandler, directory=root / "out")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        project = Project(root, f"http://127.0.0.1:{server.server_port}")
        shutil.copytree(DOCS / "tests" / "data", root, dirs_exist_ok=True)
        skipped = shutil.ignore_patterns("generated")
        reference = project.source / "reference"
        shutil.copytree(DOCS / "reference", reference, ignore=skipped, dirs_exist_ok=True)
        (project.source / "index.md").write_text(INDEX)
        (project.source / "limits.md").write_text("# Limits\n\n```{tdspec} unrun\n```\n")
        (project.source / "reports.md").write_text("# Reports\n")
        yield project
        server.shutdown()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built with results, and with no URLs. Tests only read it.

    If `TEST_SITE` names a folder, the site stays there, and the next run builds what changed.
    """
    for project in serve(Path(os.environ.get("TEST_SITE") or tmp_path_factory.mktemp("site"))):
        (project.source / "matrix").mkdir(exist_ok=True)
        command = [sys.executable, "-m", "tensordict_conformance", "run", "--spec", "toy", "-j1"]
        command += ["-s", "hostile::holds", "-s", "hostile::broken"]
        run = subprocess.run([*command, "--json", "docs/matrix/reference.json"], cwd=project.root)
        assert run.returncode == 1
        yield project.must_build()


@pytest.fixture(scope="session")
def compared(tmp_path_factory):
    """A site with pictures, and with results for each release that the real site has.

    Those for the topic `locking` are the committed ones, and those for the toy are made up.
    """
    kept = os.environ.get("TEST_SITE")
    for project in serve(Path(f"{kept}-compared") if kept else tmp_path_factory.mktemp("compared")):
        (project.source / "matrix").mkdir(exist_ok=True)
        for path in (DOCS / "matrix").glob("*.json"):
            results = json.loads(path.read_text(encoding="utf-8"))
            real = {name: found for name, found in results["entries"].items() if "lock" in name}
            toy = TOY_RESULTS.get(path.stem, TOY_RESULTS["reference"])
            fields = {key: results[key] for key in ("format", "backend", "edition")}
            text = json.dumps(fields | {"entries": real | toy})
            (project.source / "matrix" / path.name).write_text(text, encoding="utf-8")
        yield project.must_build("tdspec_paths=../toy,../drawn", "tdspec_topics=toy,drawn,locking")


@pytest.fixture
def project(tmp_path):
    """Not yet built, and with no results."""
    yield from serve(tmp_path)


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
