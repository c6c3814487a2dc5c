"""The project as users get it, and releases from the package index."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tensordict_conformance.runner import Runner
from tensordict_spec import load, select

CHECKOUT = Path(__file__).parents[2]
SOURCES = ["spec", "reference_impl", "conformance"]
ENTRY = "TensorDictBase.flatten_keys"


def call(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout as it is now, committed or not."""
    copy = tmp_path / "source"
    for name in SOURCES:
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    return copy


def as_wheel(source):
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    call("git", "init", "-q", cwd=source)
    call("git", "add", ".", cwd=source)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    call("git", *author, "commit", "--no-gpg-sign", "-qm", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_install_runs_outside_the_checkout(package, source, tmp_path):
    home = tmp_path / "env"
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    # This shares torch and pip. The `.pth` file of an editable install there is not run.
    (packages / "shared.pth").write_text("\n".join(site.getsitepackages()))
    pip = [home / "bin" / "python", "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    call(*pip, "--ignore-installed", package(source), cwd=tmp_path)
    shutil.rmtree(source)
    call(home / "bin" / "tdspec", "run", "-s", ENTRY, "--json", "out.json", cwd=tmp_path)
    saved = json.loads((tmp_path / "out.json").read_text())
    assert Path(saved["backend"]["location"]) == packages / "tensordict_ref"
    assert saved["counts"]["pass"] > 10
    assert not (packages / "tensordict").exists()
    for data in ("tensordict_ref/_dropin/site/tensordict.dist-info", "tensordict_spec/schema.json"):
        assert (packages / data).exists()


def test_an_old_release_shows_its_real_differences():
    patterns = [ENTRY, "TensorDictBase.state_dict", "TensorDictBase.recv::signature"]
    with Runner("pypi:tensordict==0.11.0") as runner:
        run = runner.run(select(load(), patterns, ["standard"]))
    statuses = {case.id.removeprefix("TensorDictBase."): r.status for case, r in run.results}
    assert run.identity.version == "0.11.0"
    assert statuses["flatten_keys::joins[dense]"] == "pass"
    assert statuses["state_dict::signature"] == statuses["recv::signature"] == "fail"
