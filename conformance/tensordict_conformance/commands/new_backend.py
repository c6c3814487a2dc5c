"""`tdspec new-backend`."""

from __future__ import annotations

import keyword
import re
import shlex
import sys
from importlib.machinery import PathFinder
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Option

from tensordict_spec import EDITIONS

from ..backends.resolve import GROUP
from ..model.errors import CannotRun
from ..reports.terminal import printable
from . import options

TEMPLATES = Path(__file__).parent.parent / "starter"


def new_backend(
    name: Annotated[str, Argument(help="What --backend will call it, such as mine.")],
    package: Annotated[
        str | None, Option(help="Your implementation. Default: NAME, written for you if missing.")
    ] = None,
    folder: Annotated[Path | None, Option(help="Where to write. Default: NAME-tdspec.")] = None,
) -> None:
    """Write a plug-in package, with a workflow for CI."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name):
        raise CannotRun(f"{name!r} is no name for a backend: use letters, digits, - and _")
    if name in entry_points(group=GROUP).names:
        raise CannotRun(f"a backend named {name!r} is already installed")
    stem = name.replace("-", "_")
    starter = package is None and not _exists(stem)
    package = stem if package is None else package
    if not all(part.isidentifier() and not keyword.iskeyword(part) for part in package.split(".")):
        raise CannotRun(f"{package!r} is not the name of a Python package")
    if package in sys.stdlib_module_names:
        raise CannotRun(f"{package!r} is a module of Python's own: give another --package")
    folder = folder or Path(f"{name}-tdspec")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CannotRun(f"{folder} is already there; nothing was written")
    module = f"{stem}_tdspec"
    files = {
        "README.md": "README.md",
        "pyproject.toml": "pyproject.toml",
        "gitignore": ".gitignore",
        "workflow.yml": ".github/workflows/conformance.yml",
        "plugin.py": f"src/{module}/__init__.py",
        "known.yaml": f"src/{module}/known.yaml",
    } | ({"implementation.py": f"src/{package}/__init__.py"} if starter else {})
    values = {
        "name": name,
        "module": module,
        "package": package,
        "edition": EDITIONS[-1],
        "folders": ", ".join(f'"src/{part}"' for part in [module, *[package] * starter]),
        "scope": _template("scope-starter.py" if starter else "scope-whole.py").template.rstrip(),
        "install": "." if starter else f".  # Add what provides the package {package}.",
    }
    for template, path in files.items():
        options.write_text(folder / path, _template(template).substitute(values))
    what = f"a starter implementation in src/{package}" if starter else f"a plug-in for {package}"
    place = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    print(printable(f"Wrote {folder}, with {what}. Next:\n\n  pip install -e {place}"))
    print(f"  tdspec run --backend {name} --html report.html")


def _exists(package: str) -> bool:
    """Whether a worker could import it. A bare folder of that name does not count."""
    return any(s and s.origin for s in (find_spec(package), PathFinder.find_spec(package, ["."])))


def _template(name: str) -> Template:
    return Template((TEMPLATES / f"{name}.in").read_text("utf-8"))
