"""Whatever a program can import from a public module of upstream, it can import here."""

import json
import os
import subprocess
import sys
import warnings
from importlib import import_module

import pytest

from tensordict_conformance.backends.pypi import install
from tensordict_spec.editions import RELEASES

# A deprecated name is not in `dir`. The module's `__getattr__` holds a table of those.
LIST_NAMES = """
import importlib, json, pkgutil, tensordict

found, modules = {}, pkgutil.walk_packages(tensordict.__path__, "tensordict.")
for name in ["tensordict", *(module.name for module in modules)]:
    if "._" not in name:
        module = importlib.import_module(name)
        cells = getattr(vars(module).get("__getattr__"), "__closure__", None) or ()
        tables = [cell.cell_contents for cell in cells if isinstance(cell.cell_contents, dict)]
        names = {*dir(module), *(key for table in tables for key in table)}
        found[name] = sorted(key for key in names if not key.startswith("_"))
print(json.dumps(found))
"""
# Tables of upstream's own workings, to which nothing here corresponds.
LEFT_OUT = {"tensordict.base.LAST_OP_MAPS", "tensordict.tensorclass.SET_ATTRIBUTES"}


@pytest.mark.upstream
def test_every_public_name_imports(monkeypatch):
    folder = str(install(f"tensordict=={list(RELEASES.values())[-1]}"))
    command, environment = [sys.executable, "-c", LIST_NAMES], os.environ | {"PYTHONPATH": folder}
    listed = json.loads(subprocess.check_output(command, env=environment))
    assert "is_seq_of_nested_key" in listed["tensordict.utils"]
    monkeypatch.setattr(sys, "path", [*sys.path, folder])  # For pyvers, which upstream passes on.
    with warnings.catch_warnings(action="ignore"):
        missing = {
            f"{module}.{name}"
            for module, names in listed.items()
            for name in names
            if not hasattr(import_module(module.replace("tensordict", "tensordict_ref", 1)), name)
        }
    assert missing == LEFT_OUT


def test_an_unknown_name_is_still_an_error():
    with pytest.raises(ImportError, match="cannot import name 'nothing'"):
        from tensordict_ref.utils import nothing  # noqa: F401
    with pytest.raises(ImportError, match="cannot import name 'np'"):
        from tensordict_ref import np  # noqa: F401
