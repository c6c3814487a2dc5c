"""Fresh state for each case: its folder, its seeds and the global options."""

from __future__ import annotations

import contextlib
import importlib
import os
import random
import re
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import torch

from ..model.errors import CannotRun

_UNSET = {"allow_none": True}
# The backend's global options: module, getter, the getter's arguments, and a setter with `.set()`.
_OPTIONS: list[tuple[str, str, dict[str, Any], str]] = [
    ("tensordict", "lazy_legacy", _UNSET, "set_lazy_legacy"),
    ("tensordict", "list_to_stack", _UNSET, "set_list_to_stack"),
    ("tensordict", "capture_non_tensor_stack", _UNSET, "set_capture_non_tensor_stack"),
    ("tensordict", "get_defaults_to_none", {}, "set_get_defaults_to_none"),
    ("tensordict", "get_printoptions", {}, "set_printoptions"),
    ("tensordict.nn", "composite_lp_aggregate", {}, "set_composite_lp_aggregate"),
    ("tensordict.nn", "interaction_type", {}, "set_interaction_type"),
    ("tensordict.nn", "skip_existing", {}, "set_skip_existing"),
]


class Globals:
    """The options as they were when the worker started."""

    def __init__(self) -> None:
        self._environment = dict(os.environ)
        with contextlib.suppress(Exception):  # Its options must be read before a case sets them.
            importlib.import_module("tensordict.nn")
        self._first = self._read()

    def _read(self) -> dict[str, Any]:
        found = {}
        with warnings.catch_warnings(action="ignore"):
            for module, getter, arguments, _ in _OPTIONS:
                with contextlib.suppress(Exception):
                    value = getattr(sys.modules[module], getter)(**arguments)
                    found[getter] = dict(value) if isinstance(value, dict) else value
        return found

    def restore(self) -> bool:
        """Put the options back. False means that only a new worker will have them."""
        torch.set_default_dtype(torch.float32)
        torch.set_default_device(None)
        torch.set_grad_enabled(True)
        torch.set_printoptions(profile="default")
        if compiler := sys.modules.get("torch._dynamo.symbolic_convert"):
            # torch 2.10 would keep this case's `__main__` for the next.
            getattr(getattr(compiler, "_import_module", None), "cache_clear", list)()
            exporter = sys.modules.get("torch._dynamo.functional_export")
            getattr(exporter, "__dict__", {}).pop("__import___main__", None)
        found = self._read()
        changed = [
            option for option in _OPTIONS if found.get(option[1]) != self._first.get(option[1])
        ]
        for module, getter, _, setter in changed:
            with contextlib.suppress(Exception):
                _assign(getattr(sys.modules[module], setter), self._first[getter])
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        return not changed or self._read() == self._first


def _assign(setter: Callable[..., Any], value: Any) -> None:
    change = setter(**value) if isinstance(value, dict) else setter(value)
    if change is not None:
        change.set()


def seed() -> None:
    random.seed(0)
    np.random.seed(0)
    torch.default_generator.manual_seed(0)
    if torch.cuda.is_initialized():
        torch.cuda.manual_seed_all(0)


@contextlib.contextmanager
def fresh_session(folder: Path) -> Iterator[dict[str, Any]]:
    """The namespace of a new `__main__`, in an empty working folder, with warnings hidden."""
    module, previous, origin = ModuleType("__main__"), sys.modules["__main__"], os.getcwd()
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    sys.modules["__main__"] = module  # So that the classes which a check defines can be pickled.
    seed()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield vars(module)
    finally:
        sys.modules["__main__"] = previous
        os.chdir(origin)
        # Removing a folder can take longer than a check, so an empty one serves the next.
        if any(folder.glob("*")):
            shutil.rmtree(folder, ignore_errors=True)


def usable_device(name: str | None) -> str | None:
    """The device's full name. Raises `CannotRun` if this machine does not have it."""
    try:
        return str(torch.empty(1, device=name).device) if name else None
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise CannotRun(f"there is no device {name!r} here: {cause}") from None


@contextlib.contextmanager
def default_device(name: str) -> Iterator[None]:
    torch.set_default_device(name)
    try:
        yield
    finally:
        torch.set_default_device(None)


def without_default_device(printed: str) -> str:
    """Printed tensors as they read on the CPU, where torch leaves the device out."""
    if "device='" not in printed:
        return printed
    device = torch.get_default_device()
    return printed if device.type == "cpu" else re.sub(rf",\s+device='{device}'", "", printed)


@contextlib.contextmanager
def process_group(store: str, rank: int, size: int) -> Iterator[None]:
    """A gloo group for one case, so that no message of one case reaches the next."""
    dist = torch.distributed
    files = dist.FileStore(store, size)
    dist.init_process_group(
        "gloo", store=files, rank=rank, world_size=size, timeout=timedelta(minutes=5)
    )
    try:
        # A rank that fails at once must not close its sockets while another still connects.
        files.set(f"ready-{rank}", "")
        files.wait([f"ready-{other}" for other in range(size)])
        yield
        # No rank closes its sockets while another still reads from them.
        files.set(f"done-{rank}", "")
        files.wait([f"done-{other}" for other in range(size)])
    except BaseException:
        files.set(f"done-{rank}", "")
        raise
    finally:
        if dist.is_initialized():
            dist.destroy_process_group()
