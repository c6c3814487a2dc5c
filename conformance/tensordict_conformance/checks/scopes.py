"""The names that a doctest from outside the spec starts with."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any


def enter_file(namespace: dict[str, Any], folder: str, module: str | None) -> None:
    """As under `doctest`: the user's working folder, and the globals of the docstring's module."""
    os.chdir(folder)
    if module:
        namespace |= vars(_import(Path(module)))


def enter_docstring(namespace: dict[str, Any]) -> None:
    """A library's docstrings often take torch and the library's main names for granted."""
    exec("import torch, tensordict\nfrom tensordict import *", namespace)


@cache
def _import(path: Path) -> ModuleType:
    root, parts = path.parent, [] if path.stem == "__init__" else [path.stem]
    while (root / "__init__.py").is_file():
        root, parts = root.parent, [root.name, *parts]
    if str(root) in sys.path:
        sys.path.remove(str(root))
    sys.path.insert(0, str(root))
    if len(parts) > 1 or path.stem == "__init__":
        module = importlib.import_module(".".join(parts))
        if Path(module.__file__ or "").resolve() != path:
            raise ImportError(f"the name {module.__name__!r} already belongs to {module.__file__}")
        return module
    # A lone file may be named like another one, or like a module that is already loaded.
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module
