"""Small real sites: a toy topic, one real topic, one tutorial, and the results of a real run."""

import functools
import http.server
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
