"""Finds what a case needs, by watching it run on the reference.

The text of a check cannot tell `td.sum()` from `tensor.sum()`, or which parts of a shared set-up
are reached. A run can.
"""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch

from tensordict_spec import load

from ...backends import Backend, scope
from .. import prelude, primitives
from . import spare_options
from .boundary import DTYPES
from .intercept import Function, Interceptor, inside

_BASE = "TensorDictBase"


class _Surveyor(Interceptor):
    def __init__(self) -> None:
        super().__init__("tensordict_conformance")
        self._entries = load().entries
        self._by_path = {path: e.name for e in self._entries.values() for path in e.paths}
        self._container = importlib.import_module("tensordict").TensorCollection
        self._classes = {
            name.rpartition(".")[2]: name for name, e in self._entries.items() if e.type == "class"
        }
        self.start()

    def start(self) -> None:
        self.names: set[str] = set()
        self.traits: set[str] = set()
        self.spared: set[str] = set()  # What the set-up left out, since the backend lacks it.
        self._versions: dict[int, tuple[torch.Tensor, int]] = {}

    def finish(self) -> None:
        if any(tensor._version != first for tensor, first in self._versions.values()):
            self.traits.add("in-place")

    def read(self, path: str) -> None:
        if path in self._by_path:
            self.names.add(self._by_path[path])

    def call(self, name: str, function: Function, args: Any, kwargs: dict[str, Any]) -> Any:
        if entry := self._entry(name, args):
            self.names.add(entry)
            self.names.update(f"{entry}({k}=)" for k in kwargs if k in self._entries[entry].params)
        if kwargs.get("device") is not None:
            self.traits.add("devices")
        if name == "__setitem__" and not _is_key(args[1]):  # Also into a leaf that it adds.
            self.traits.add("in-place")
        self.look_at((args[1:] if name == "__init__" else args, kwargs), set())
        result = function(*args, **kwargs)
        self.look_at((args, result), set())
        if _holds_numpy(result):  # The promise tells NumPy's arrays from the backend's leaves.
            self.traits.add("torch-tensors")
        return result

    def _entry(self, name: str, args: Any) -> str | None:
        if "." in name or not args:
            return self._by_path.get(name) or self._by_path.get(f"tensordict.{_BASE}{name}")
        if name == "__torch_function__":
            self.traits.add("torch-tensors")
            last = getattr(args[1], "__name__", "")
            found = [f"torch.{last}", f"torch.nn.functional.{last}", f"torch.autograd.{last}"]
        else:
            cls = args[0] if isinstance(args[0], type) else type(args[0])
            found = [self._classes[c.__name__] for c in cls.__mro__ if c.__name__ in self._classes]
            if name != "__init__":
                is_shared = issubclass(cls, self._container)
                found = [f"{owner}.{name}" for owner in [_BASE] * is_shared + found]
        return next((entry for entry in found if entry in self._entries), None)

    def look_at(self, value: Any, seen: set[int], is_entry: bool = False) -> None:
        if isinstance(value, torch.Tensor):
            self._look_at_tensor(value)
        elif isinstance(value, torch.dtype) and value not in DTYPES:
            self.traits.add("torch-tensors")
        elif isinstance(value, self._container) and id(value) not in seen:
            with contextlib.suppress(Exception):  # A ragged stack, or a closed file.
                self._look_at_container(value, seen | {id(value)})
        elif is_entry:
            self.traits.add("holds-objects")
        elif isinstance(value, dict | list | tuple) and id(value) not in seen:
            seen = seen | {id(value)}
            for item in value.values() if isinstance(value, dict) else value:
                self.look_at(item, seen)

    def _look_at_container(self, container: Any, seen: set[int]) -> None:
        children = primitives.children(container)
        if children is None:
            self.traits.add("holds-objects")
            return
        if container.device is not None:
            self.traits.add("devices")
        if any(container.names):
            self.names.add(scope.NAMES)
        if container.is_locked and type(container).__name__ == "TensorDict":
            self.names.add(f"{_BASE}.lock_")
        for child in children.values():
            self.look_at(child, seen, is_entry=True)

    def _look_at_tensor(self, tensor: torch.Tensor) -> None:
        if tensor.requires_grad or tensor.is_inference():
            self.traits.add("tracks-gradients")
        else:
            self._versions.setdefault(id(tensor), (tensor, tensor._version))
        if not tensor.is_cpu:
            self.traits.add("devices")
        if type(tensor).__name__ == "UnbatchedTensor":
            self.traits.add("holds-objects")
        is_plain = type(tensor) is torch.Tensor and tensor.layout == torch.strided
        is_lazy = tensor.is_conj() or tensor.is_neg()
        if not is_plain or is_lazy or tensor.is_nested or tensor.dtype not in DTYPES:
            self.traits.add("torch-tensors")


def _is_key(index: Any) -> bool:
    return _is_key(index[0]) if isinstance(index, tuple) and index else isinstance(index, str)


def _holds_numpy(value: Any) -> bool:
    if type(value) is dict:
        return any(map(_holds_numpy, value.values()))
    return isinstance(value, np.ndarray)


@cache
def _surveyor() -> _Surveyor:
    surveyor, shares, has = _Surveyor(), prelude.shares, prelude.has

    def noted_has(kind: str | None, trait: str) -> bool:
        if not (found := has(kind, trait)):
            surveyor.spared.add(trait)
        return found

    def noted_shares(first: torch.Tensor, second: torch.Tensor) -> bool:
        surveyor.traits.add("in-place")
        return shares(first, second)

    surveyor.install()
    prelude.shares, prelude.has = noted_shares, noted_has
    return surveyor


def survey(run: Callable[[], dict[str, Any]], like: dict[str, Any]) -> dict[str, Any]:
    """Run a case with the set-up that a backend with `lacks` and `has_names` would get."""
    surveyor, backend = _surveyor(), Backend()
    backend.lacks = like["lacks"]
    backend.unsupported = {} if like["has_names"] else {scope.NAMES: "No names."}
    plain_build = backend.build

    def build(*args: Any, **options: Any) -> Any:
        with inside():
            surveyor.look_at((args, options), set())
            surveyor.look_at(container := plain_build(*args, **options), set())
        return container

    vars(backend)["build"] = build
    surveyor.start()
    spare_options(backend, surveyor.spared.add)
    prelude.backend = backend
    reply = run()
    surveyor.finish()
    if reply["status"] != "pass":  # The case cannot do without what its set-up left out.
        surveyor.names |= surveyor.spared & {scope.NAMES}
        surveyor.traits |= surveyor.spared - {scope.NAMES}
    return reply | {"seen": [sorted(surveyor.names), sorted(surveyor.traits)]}
