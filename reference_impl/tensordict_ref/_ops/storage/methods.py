"""The methods that save a tensordict, map it, and add to it or reload it once it is mapped."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import plan_replacement
from ..._core.keys import Key
from ..._core.locks import is_backed_by, unlock
from ..._core.options import deprecated
from ..._core.roles import roles_kept
from ..._io.directory.mappings import Shape
from ..._io.files import PathLike
from . import saving
from .attaching import folder_path, mark_mapped
from .growing import add_entry
from .loading import load_memmap
from .saving import SaveOptions


def is_memmap(self: T) -> bool:
    """Tell whether the tensordict has been memory-mapped, and not unlocked since."""
    return self._unwrapped()._backing == "memmap" or is_backed_by(self, "memmap")


def saved_path(self: T) -> Path | None:
    """The directory of a memory-mapped tensordict."""
    if not self.is_memmap():
        raise AttributeError("The tensordict has no saved_path, since it is not memory-mapped.")
    home = self._unwrapped()._home
    return Path(home[0]) if home else None


def as_tensor(self: T) -> T:
    """Return a tensordict in which leaves that have an `as_tensor` method are converted."""
    if any(isinstance(leaf, builtin.MemoryMappedTensor) for leaf in self._tensors()):
        message = "as_tensor() keeps memory-mapped leaves. From 0.17 they become plain tensors."
        warnings.warn(message, FutureWarning, stacklevel=2)
    result = self._map(lambda leaf: getattr(leaf, "as_tensor", lambda: leaf)())
    return result.lock_() if self._locked else result


def memmap(
    self: T,
    prefix: PathLike | None = None,
    copy_existing: bool = False,
    *,
    num_threads: int = 0,
    return_early: bool = False,
    share_non_tensor: bool = False,
    existsok: bool = True,
    robust_key: bool | None = True,
    archive: bool | None = None,
    compression: str | int | None = None,
    atomic: bool = False,
) -> T:
    """Write the leaves to files, and return a tensordict that maps them."""
    usual = copy_existing, num_threads, return_early, share_non_tensor, existsok, robust_key
    return saving.save(self, prefix, SaveOptions(*usual, archive, compression, atomic))


def memmap_(
    self: T,
    prefix: PathLike | None = None,
    copy_existing: bool = False,
    *,
    num_threads: int = 0,
    return_early: bool = False,
    share_non_tensor: bool = False,
    existsok: bool = True,
    robust_key: bool | None = True,
    atomic: bool = False,
) -> T:
    """Write the leaves to files, and make this tensordict map them."""
    usual = copy_existing, num_threads, return_early, share_non_tensor, existsok, robust_key
    return saving.save(self, prefix, SaveOptions(*usual, atomic=atomic, inplace=True))


def memmap_like(
    self: T,
    prefix: PathLike | None = None,
    copy_existing: bool = False,
    *,
    existsok: bool = True,
    num_threads: int = 0,
    return_early: bool = False,
    share_non_tensor: bool = False,
    robust_key: bool | None = True,
    archive: bool | None = None,
) -> T:
    """Return a memory-mapped tensordict of the same form, without copying the values."""
    usual = copy_existing, num_threads, return_early, share_non_tensor, existsok, robust_key
    return saving.save(self, prefix, SaveOptions(*usual, archive, values=False))


def save(
    self: T,
    prefix: PathLike | None = None,
    copy_existing: bool = False,
    *,
    num_threads: int = 0,
    return_early: bool = False,
    share_non_tensor: bool = False,
    robust_key: bool | None = True,
    archive: bool | None = None,
    compression: str | int | None = None,
    atomic: bool = False,
) -> T:
    """Write the leaves to files, and return a tensordict that maps them."""
    usual = copy_existing, num_threads, return_early, share_non_tensor, True, robust_key
    return saving.save(self, prefix, SaveOptions(*usual, archive, compression, atomic))


def load_memmap_(
    self: T,
    prefix: PathLike,
    robust_key: bool | None = True,
    *,
    allow_pickle: bool | None = None,
    mode: str | None = None,
) -> T:
    """Replace the entries with those of a saved tensordict."""
    access: Any = {"robust_key": robust_key, "mode": mode, "allow_pickle": allow_pickle}
    if not self.is_memmap():
        return load_memmap(type(self), prefix, out=self, **access)
    loaded = load_memmap(type(self), prefix, **access)
    steps = plan_replacement(self, loaded)
    unlock(self)
    with roles_kept(self):
        for step in steps:
            step()
    if loaded._unwrapped()._home:
        mark_mapped(self)
    return self


def load_(self: T, prefix: PathLike, *args: Any, **kwargs: Any) -> T:
    """Replace the entries with those of a saved tensordict."""
    deprecated("load_()", "Use load_memmap_().")
    return self.load_memmap_(prefix, *args, **kwargs)


def memmap_refresh_(self: T, *, allow_pickle: bool | None = None) -> T:
    """Take up the changes that others have made to the directory."""
    home = self._unwrapped()._home
    if not self.is_memmap() or home is None:
        raise RuntimeError("The tensordict is not memory-mapped in a directory.")
    return self.load_memmap_(folder_path(home), allow_pickle=allow_pickle)


def make_memmap(
    self: T,
    key: Key,
    shape: Shape,
    *,
    dtype: torch.dtype | None = None,
    robust_key: bool | None = True,
) -> builtin.MemoryMappedTensor:
    """Add a memory-mapped entry whose elements are not set, and return it."""
    if isinstance(shape, Tensor) and shape.ndim == 2:
        model: Tensor = builtin.MemoryMappedTensor.empty(shape, dtype=dtype)
    else:
        model = torch.empty(torch.Size(shape), dtype=dtype, device="meta")
    return add_entry(self, key, model, robust_key is not False, values=False)


def make_memmap_from_tensor(
    self: T, key: Key, tensor: Tensor, *, copy_data: bool = True, robust_key: bool | None = True
) -> builtin.MemoryMappedTensor:
    """Add a memory-mapped copy of a tensor, and return it."""
    return add_entry(self, key, tensor.detach(), robust_key is not False, bool(copy_data))


def make_memmap_from_storage(
    self: T,
    key: Key,
    storage: torch.UntypedStorage,
    shape: Shape,
    *,
    dtype: torch.dtype | None = None,
    robust_key: bool | None = True,
) -> builtin.MemoryMappedTensor:
    """Add a memory-mapped entry on an existing storage, and return it."""
    dtype = dtype or torch.get_default_dtype()
    tensor = builtin.MemoryMappedTensor.from_storage(storage, shape=shape, dtype=dtype)
    return add_entry(self, key, tensor, robust_key is not False, values=None)
