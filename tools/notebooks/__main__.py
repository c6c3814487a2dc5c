"""Runs each notebook of a built site in a fresh environment, and again after the others have.

Notebooks with the same first cell share an environment, in which that cell really installs. The
environments have this Python's torch, NumPy and IPython, as Colab has its own, and nothing else.
The second round has one environment, where the project is already installed, and one folder with
all the files that the first round left. Cells that need more than pip can give are left out.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections import defaultdict
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

KERNEL = Path(__file__).with_name("kernel.py")
SHARED = ("torch", "numpy", "ipython", "pip")


def cells_of(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = (cell for cell in cells if cell["cell_type"] == "code")
    return ["".join(cell["source"]) for cell in code if not cell["metadata"].get("tags")]


def shared_distributions() -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    waiting, seen = [Requirement(name) for name in SHARED], set()
    while waiting:
        if (wanted := waiting.pop()) not in seen:
            seen.add(wanted)
            found[canonicalize_name(wanted.name)] = installed = distribution(wanted.name)
            waiting += [
                needed
                for needed in map(Requirement, installed.requires or ())
                if not needed.marker
                or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *wanted.extras))
            ]
    return found


class Environments:
    """The shared packages lie outside each environment, where pip will not remove them."""

    def __init__(self, root: Path) -> None:
        self.root, self.shared = root, root / "shared"
        self.shared.mkdir()
        found = shared_distributions()
        for installed in found.values():
            for top in {file.parts[0] for file in installed.files or ()} - {"..", "__pycache__"}:
                if not (self.shared / top).exists():
                    (self.shared / top).symlink_to(str(installed.locate_file(top)))
        pins = root / "pins.txt"
        pins.write_text("".join(f"{name}=={each.version}\n" for name, each in found.items()))
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
            "PIP_CONSTRAINT": str(pins),
            "PIP_COMPILE": "0",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "MPLBACKEND": "Agg",
            "OMP_NUM_THREADS": "1",
            "TMPDIR": str(root),
            "IPYTHONDIR": str(root / "ipython"),
        }

    def fresh(self) -> Path:
        """The Python of a new environment."""
        folder = tempfile.mkdtemp(prefix="env-", dir=self.root)
        venv.create(folder, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        (packages / "shared.pth").write_text(f"{self.shared}\n")
        return Path(folder, "bin", "python")

    def run(self, python: Path, jobs: list[tuple[str, Path, list[str]]]) -> int:
        """How many notebooks fail. A job has a name, a working folder and the cells."""
        done = subprocess.run(
            [python, KERNEL],
            input=json.dumps(jobs, default=str),
            env=self.variables,
            stdout=subprocess.PIPE,
            text=True,
        )
        return len(jobs) - done.stdout.split().count("passed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="A site that was built without tdspec_urls.")
    parser.add_argument("names", nargs="*", help="Globs over the notebooks' names. Default: all.")
    options = parser.parse_args()
    wheels = list(options.site.resolve().glob("*.whl"))
    groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for path in sorted(options.site.rglob("*.ipynb")):
        if any(fnmatch(path.stem, glob) for glob in options.names or ["*"]):
            if len(cells := cells_of(path)) > 1:
                groups[cells[0]][path.stem] = cells
            else:
                print(f"Left out: {path.stem}")
    if len(wheels) != 1 or not groups:
        parser.error(f"{options.site} must have one wheel, and a notebook to run")
    # The shortest first cell installs the least, so the second round starts from its environment.
    ordered = [groups[first] for first in sorted(groups, key=len)]
    with tempfile.TemporaryDirectory(prefix="notebooks-") as scratch:
        environments, failed = Environments(Path(scratch)), 0
        pythons, common = [environments.fresh() for _ in ordered], Path(scratch, "common")
        for python, notebooks in zip(pythons, ordered):
            jobs = [(name, Path(scratch, "own", name), cells) for name, cells in notebooks.items()]
            for _, folder, _ in jobs:
                folder.mkdir(parents=True)
            shutil.copy(wheels[0], jobs[0][1])
            print(f"In a fresh environment: {len(jobs)}, from {jobs[0][0]}", flush=True)
            failed += environments.run(python, jobs)
            for _, folder, _ in jobs:
                leave = shutil.ignore_patterns(wheels[0].name)
                shutil.copytree(folder, common, ignore=leave, dirs_exist_ok=True)
        for notebooks in ordered:
            jobs = [(name, common, cells) for name, cells in notebooks.items()]
            print(f"After the others: {len(jobs)}, from {jobs[0][0]}", flush=True)
            failed += environments.run(pythons[0], jobs)
    print(f"{sum(map(len, ordered))} notebooks ran twice. Runs that failed: {failed}.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
