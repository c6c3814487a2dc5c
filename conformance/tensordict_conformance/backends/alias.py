"""Makes `import tensordict` load another package, with its submodules and in child processes.

The runner copies this file to `tensordict/__init__.py` in a folder that leads the workers' path.
Putting the package into `sys.modules` alone would load each submodule twice.
"""

from __future__ import annotations

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any


class _Alias:
    def __init__(self, package: str) -> None:
        self.package = package

    def _target(self, name: str) -> str:
        return self.package + name.removeprefix("tensordict")

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not name.startswith("tensordict.") or not importlib.util.find_spec(self._target(name)):
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._target(module.__name__))


def _activate(package: str) -> None:
    sys.meta_path.insert(0, _Alias(package))
    importlib.import_module(package)
    # Importing a submodule binds it on its parent, which would hide a function of the same name.
    for name, module in list(sys.modules.items()):
        if name == package or name.startswith(f"{package}."):
            sys.modules["tensordict" + name.removeprefix(package)] = module


if __name__ == "tensordict":
    _activate(Path(__file__).with_name("package").read_text())
