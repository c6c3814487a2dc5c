"""A backend, made ready for a process to import."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from pathlib import Path

from . import alias, resolve


class Target:
    """A backend, with the environment in which a process imports it as `tensordict`."""

    def __init__(self, name: str, scratch: Path, device: str | None = None) -> None:
        self.name = name
        self.scratch = scratch
        self.backend = resolve(name)
        self.device = device
        self.folders = folders = [Path(folder).absolute() for folder in self.backend.search_path()]
        if self.backend.package != "tensordict":
            folders = [self._write_alias(), *folders]
        self.import_path = folders
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        # Cases change their working folder, so no entry of the path may be relative.
        path = [*map(str, folders), *map(os.path.abspath, inherited), os.getcwd()]
        self.environment = {
            "OMP_NUM_THREADS": "1",
            "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
            **os.environ,
            "PYTHONPATH": os.pathsep.join(path),
            "PYTHONHASHSEED": "0",
            "TDSPEC_DEVICE": device or "",
        }

    def _write_alias(self) -> Path:
        package = Path(tempfile.mkdtemp(prefix="alias-", dir=self.scratch)) / "tensordict"
        package.mkdir()
        shutil.copyfile(alias.__file__, package / "__init__.py")
        (package / "package").write_text(self.backend.package)
        return package.parent
