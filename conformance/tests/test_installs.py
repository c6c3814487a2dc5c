"""The project as users get it, and releases from the package index."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import yaml

from tensordict_conformance.running.runner import Runner
from tensordict_spec import load, select

CHECKOUT = Path(__file__).parents[2]
SOURCES = ["spec", "reference_impl", "conformance"]
ENTRY = "TensorDictBase.flatten_keys"


def call(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def copy_checkout(tmp_path):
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


@pytest.fixture(scope="module", params=[as_wheel, as_git_url])
def installed(request, tmp_path_factory):
    """A new environment that has the project and no checkout, and its folder of packages."""
    tmp_path = tmp_path_factory.mktemp("install")
    home, source = tmp_path / "env", copy_checkout(tmp_path)
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    # This shares torch and pip. The `.pth` file of an editable install there is not run.
    (packages / "shared.pth").write_text("\n".join(site.getsitepackages()))
    pip = [home / "bin" / "python", "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    call(*pip, "--ignore-installed", request.param(source), cwd=tmp_path)
    shutil.rmtree(source)
    return home, packages


def test_an_install_runs_outside_the_checkout(installed, tmp_path):
    home, packages = installed
    call(home / "bin" / "tdspec", "run", "-s", ENTRY, "--json", "out.json", cwd=tmp_path)
    saved = json.loads((tmp_path / "out.json").read_text())
    assert Path(saved["backend"]["location"]) == packages / "tensordict_ref"
    assert saved["counts"]["pass"] > 10
    assert not (packages / "tensordict").exists()
    for data in ("tensordict_ref/_dropin/site/tensordict.dist-info", "tensordict_spec/schema.json"):
        assert (packages / data).exists()


@pytest.mark.parametrize("installed", [as_wheel], indirect=True)
@pytest.mark.long
def test_the_guide_gives_a_new_backend_its_first_report_in_three_commands(installed, tmp_path):
    home, _ = installed
    guide = (CHECKOUT / "docs" / "backends.md").read_text().partition("## A new backend")[2]
    commands = re.findall(r"^\$ (.*)", guide.split("```")[1], re.MULTILINE)
    assert len(commands) == 3
    programs = {"tdspec": [home / "bin" / "tdspec"], "pip": [home / "bin" / "python", "-m", "pip"]}
    for program, *arguments in map(shlex.split, commands):
        call(*programs[program], *arguments, cwd=tmp_path)
    assert re.search(r"5 partial,\s+\d+ unsupported", (tmp_path / "report.html").read_text())
    project = tmp_path / "mine-tdspec"
    workflow = yaml.safe_load((project / ".github/workflows/conformance.yml").read_text())
    assert "tdspec run --backend mine" in workflow["jobs"]["conformance"]["steps"][3]["run"]


def test_a_new_backend_wraps_a_package_that_exists_and_overwrites_nothing(tdspec):
    Path("ours.py").touch()
    assert tdspec("new-backend", "ours").code == 0
    assert [path.name for path in Path("ours-tdspec/src").iterdir()] == ["ours_tdspec"]
    for name, cause in {
        "ours": "already there",
        "reference": "installed",
        "../x": "no name",
    }.items():
        refused = tdspec("new-backend", name)
        assert refused.code == 2 and cause in refused.err


def test_a_partial_backend_is_unsupported_in_places_and_wrong_in_others():
    with Runner("tensorcontainer") as runner:
        run = runner.run(select(load(), ["TensorDictBase.__iter__", ENTRY, "TensorDictBase.lock_"]))
    statuses = {}
    for case, result in run.results:
        statuses.setdefault(case.entry.removeprefix("TensorDictBase."), set()).add(result.status)
    assert run.identity.version == "0.9.0"
    assert statuses["lock_"] == {"unsupported"}
    assert "fail" in statuses["__iter__"] and "pass" in statuses["flatten_keys"]


@pytest.mark.upstream
def test_an_old_release_shows_its_real_differences():
    patterns = [ENTRY, "TensorDictBase.state_dict", "TensorDictBase.recv::signature"]
    with Runner("pypi:tensordict==0.11.0") as runner:
        run = runner.run(select(load(), patterns, ["standard"]))
    statuses = {case.id.removeprefix("TensorDictBase."): r.status for case, r in run.results}
    assert run.identity.version == "0.11.0"
    assert statuses["flatten_keys::joins[dense]"] == "pass"
    assert statuses["state_dict::signature"] == statuses["recv::signature"] == "fail"
