"""From the name that a user gives to a backend."""

from __future__ import annotations

import os
import pkgutil
import sys
from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path

from ..model.errors import CannotRun
from . import pypi
from .plugin import Backend
from .upstream import Upstream, release_deviations

GROUP = "tensordict_spec.backends"


class _Module(Backend):
    def __init__(self, package: str) -> None:
        if not all(part.isidentifier() for part in package.split(".")):
            raise CannotRun(f"{package!r} is not the name of a Python package")
        self.package = package


class Fork(Backend):
    """A folder with a package `tensordict`. It starts from the deviations of its release."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).expanduser().resolve()
        if not (self.folder / "tensordict" / "__init__.py").is_file():
            raise CannotRun(f"{self.folder} holds no package tensordict/ with an __init__.py")

    def search_path(self) -> list[Path]:
        return [self.folder]

    def deviations(self, version: str) -> Path | None:
        return release_deviations(version)


class _Release(Upstream):
    def __init__(self, requirement: str) -> None:
        self.requirement = requirement

    def search_path(self) -> list[Path]:
        folder = pypi.install(self.requirement)
        if not (folder / "tensordict").is_dir():
            raise CannotRun(f"{self.requirement} installs no package named tensordict")
        return [folder]


def _uninstalled(path: str) -> Backend:
    """The plug-in `MODULE:CLASS`, whose module may be in the working folder."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        backend = pkgutil.resolve_name(path)()
    except Exception as error:
        raise CannotRun(f"the plug-in {path!r} does not load: {error!r}") from error
    if not isinstance(backend, Backend):
        raise CannotRun(f"{path} does not derive from tensordict_conformance.Backend")
    return backend


def resolve(name: str) -> Backend:
    """The backend for a plug-in's name, or for `module:`, `path:`, `pypi:` or `plugin:`."""
    scheme, _, rest = name.partition(":")
    schemes: dict[str, Callable[[str], Backend]]
    schemes = {"module": _Module, "path": Fork, "pypi": _Release, "plugin": _uninstalled}
    if rest and scheme in schemes:
        return schemes[scheme](rest)
    plugins = entry_points(group=GROUP)
    if name not in plugins.names:
        raise CannotRun(
            f"unknown backend {name!r}: give one of {', '.join(sorted(plugins.names))}, "
            "module:NAME, path:DIR, pypi:REQUIREMENT or plugin:MODULE:CLASS"
        )
    try:
        return plugins[name].load()()
    except Exception as error:
        raise CannotRun(f"the plug-in {name!r} does not load: {error!r}") from error
