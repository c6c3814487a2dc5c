"""From the name that a user gives to a backend."""

from __future__ import annotations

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


def resolve(name: str) -> Backend:
    """The backend for a plug-in's name, `module:NAME`, `path:DIR` or `pypi:REQUIREMENT`."""
    scheme, _, rest = name.partition(":")
    schemes = {"module": _Module, "path": Fork, "pypi": _Release}
    if rest and scheme in schemes:
        return schemes[scheme](rest)
    plugins = entry_points(group=GROUP)
    if name not in plugins.names:
        raise CannotRun(
            f"unknown backend {name!r}: give one of {', '.join(sorted(plugins.names))}, "
            "module:NAME, path:DIR or pypi:REQUIREMENT"
        )
    try:
        return plugins[name].load()()
    except Exception as error:
        raise CannotRun(f"the plug-in {name!r} does not load: {error!r}") from error
