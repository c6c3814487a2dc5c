"""Loads a backend, then runs a script as `__main__`. Its output names no file of the backend."""

from __future__ import annotations

import ast
import contextlib
import importlib
import io
import linecache
import os
import random
import sys
import traceback
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

from ..backends import resolve


def _load(backend: str) -> str:
    """Import and seed. What a backend prints meanwhile is no part of the script's result."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        package = importlib.import_module("tensordict")
        resolve(backend).setup()
    random.seed(0)
    importlib.import_module("numpy").random.seed(0)
    importlib.import_module("torch").manual_seed(0)
    return str(getattr(package, "__version__", ""))


def _show_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)


def _run(name: str, source: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    if name != "<stdin>":
        main.__file__ = name = os.path.abspath(name)
        sys.path.append(os.path.dirname(name))  # Last, where it cannot hide the backend.
    sys.argv = [name]
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    body = ast.parse(source, name).body
    last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
    warnings.showwarning = _show_warning
    try:
        exec(compile(ast.Module(body, []), name, "exec", dont_inherit=True), vars(main))
        exec(compile(ast.Interactive(last), name, "single", dont_inherit=True), vars(main))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == name]
        where = f"line {lines[-1]}: " if lines else ""
        sys.exit(f"{where}{type(error).__name__}: {error}")


def serve(backend: str, name: str, folder: Path) -> None:
    try:
        version = _load(backend)
    except Exception as error:
        sys.exit("".join(traceback.format_exception_only(error)).strip())
    (folder / "version").write_text(version)
    _run(name, (folder / "source").read_text("utf-8", "surrogateescape"))


if __name__ == "__main__":
    # The script takes the name `__main__` over, so this runs in the module's importable twin.
    from tensordict_conformance.snippets import child

    child.serve(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
