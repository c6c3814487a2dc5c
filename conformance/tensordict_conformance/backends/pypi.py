"""Releases from the package index, installed into a cache beside this environment's torch."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..model.errors import CannotRun

_SHARED = {"torch", "numpy"}


def cache_folder() -> Path:
    """`$TDSPEC_CACHE`, or `tdspec` in the user's cache folder."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("TDSPEC_CACHE") or Path(home) / "tdspec")


def install(text: str) -> Path:
    """The folder that holds the release and its dependencies, which the first call fills."""
    try:
        requirement = Requirement(text)
    except InvalidRequirement as error:
        raise CannotRun(f"{text!r} is not a requirement: {error}") from None
    digest = hashlib.sha256(str(requirement).encode()).hexdigest()[:8]
    label = re.sub(r"[^\w.]+", "-", str(requirement))[:60]
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    folder = cache_folder() / python / f"{label}-{digest}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        print(f"Installing {requirement} into {folder}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            staged = Path(scratch) / "site"
            _install_tree(requirement, staged)
            try:
                staged.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another run has just installed it.
                    raise
    return folder


def _install_tree(root: Requirement, target: Path) -> None:
    """Install `root` and what it depends on. Left to itself, pip would bring a second torch."""
    seen = {canonicalize_name(root.name), *_SHARED}
    wanted = [root]
    while wanted:
        _pip(wanted, target)
        wanted = []
        for distribution in metadata.distributions(path=[str(target)]):
            for need in map(Requirement, distribution.requires or ()):
                applies = not need.marker or need.marker.evaluate({"extra": ""})
                if applies and canonicalize_name(need.name) not in seen:
                    seen.add(canonicalize_name(need.name))
                    wanted.append(need)


def _pip(requirements: list[Requirement], target: Path) -> None:
    names = [str(requirement) for requirement in requirements]
    pip = [sys.executable, "-m", "pip", "install"]
    if not find_spec("pip") and shutil.which("uv"):  # The environments that uv makes have no pip.
        pip = ["uv", "pip", "install", "--python", sys.executable]
    command = [*pip, "-q", "--no-deps", "--target", str(target)]
    done = subprocess.run([*command, *names], capture_output=True, text=True, check=False)
    if done.returncode:
        raise CannotRun(f"pip could not install {', '.join(names)}:\n{done.stderr.strip()[-2000:]}")
