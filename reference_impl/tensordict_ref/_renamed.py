"""Lets pickles load that name a class or function by the file in which a release kept it."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import torch

# From the path in a pickle to today's, both within this package.
RENAMED = {
    "_consolidated.methods._unpickled": "_ops.storage.consolidating._unpickled",
    "_lazy.stack.LazyStackedTensorDict": "_kinds.lazy.stack.LazyStackedTensorDict",
    "_mapping.dense.TensorDict": "_kinds.dense.TensorDict",
    "_non_tensor.data.MetaData": "_kinds.non_tensor.data.MetaData",
    "_non_tensor.data.NonTensorData": "_kinds.non_tensor.data.NonTensorData",
    "_non_tensor.data._rebuild": "_kinds.non_tensor.data._rebuild",
    "_non_tensor.sharing.Slot": "_core.shared_objects.Slot",
    "_non_tensor.stack.NonTensorStack": "_kinds.non_tensor.stack.NonTensorStack",
    "_non_tensor.unbatched.UnbatchedTensor": "_kinds.unbatched.UnbatchedTensor",
    "_params.container.TensorDictParams": "_kinds.params.container.TensorDictParams",
    "_storage.tensor._from_file": "_io.directory.tensor._from_file",
    "_stores.hdf5.Hdf5": "_io.media.hdf5.Hdf5",
    "_stores.medium.Layout": "_io.media.medium.Layout",
    "_stores.persistent.PersistentTensorDict": "_kinds.stored.persistent.PersistentTensorDict",
    "_stores.rows._same": "_kinds.stored.rows._same",
    "_stores.server.Server": "_io.media.server.Server",
    "_stores.stacked.LazyStackedTensorDictStore": (
        "_kinds.stored.stacked.LazyStackedTensorDictStore"
    ),
    "_stores.stacked.StackServer": "_kinds.stored.stacked.StackServer",
    "_stores.store.TensorDictStore": "_kinds.stored.store.TensorDictStore",
    "_stores.zarrs.Zarr": "_io.media.zarrs.Zarr",
}
_PACKAGE = __name__.rpartition(".")[0]
_PATHS = {f"{_PACKAGE}.{old}": f"{_PACKAGE}.{new}" for old, new in RENAMED.items()}
_MODULES = {path.rsplit(".", cut)[0] for path in _PATHS for cut in (1, 2)} - {_PACKAGE}


def _find(path: str) -> Any:
    if path not in _PATHS:
        raise AttributeError(path)
    module, _, name = _PATHS[path].rpartition(".")
    return getattr(import_module(module), name)


class _Finder:
    """Makes up an old module when a pickle asks for it."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, cls, is_package=True) if name in _MODULES else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        vars(module)["__getattr__"] = lambda name: _find(f"{module.__name__}.{name}")


def install() -> None:
    sys.meta_path.append(_Finder)
    vars(import_module(f"{_PACKAGE}._lazy"))["__path__"] = []  # It was a package.
    safe = torch.serialization.get_safe_globals()
    torch.serialization.add_safe_globals(
        [(_find(old), old) for old in _PATHS if _find(old) in safe]
    )
