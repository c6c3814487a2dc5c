"""Saving and loading as functions, and a listing of what was saved."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import torch

from ..._core import builtin
from ..._core.builtin import T
from ..._core.keys import Key
from ..._core.leaves import is_tensor_collection
from ..._core.log import logger
from ..._io.files import PathLike
from . import saving

_UNITS = ("B", "KB", "MB", "GB", "TB")


def memmap(
    data: T,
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
    return saving.save(
        _checked(data), prefix, saving.SaveOptions(*usual, archive, compression, atomic)
    )


def save(
    data: T,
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
    return saving.save(
        _checked(data), prefix, saving.SaveOptions(*usual, archive, compression, atomic)
    )


def _checked(data: Any) -> Any:
    if not is_tensor_collection(data):
        raise TypeError(f"Only a tensordict can be saved, not a {type(data).__name__}.")
    return data


def load_memmap(
    prefix: PathLike,
    device: torch.device | str | int | None = None,
    non_blocking: bool = False,
    *,
    out: builtin.TensorCollection | None = None,
    robust_key: bool | None = True,
    subpath: Key | None = None,
    mode: str | None = None,
    num_threads: int = 0,
    allow_pickle: bool | None = None,
) -> builtin.TensorDictBase:
    """Open a saved tensordict, whose leaves read their files on demand."""
    options: Any = {"out": out, "robust_key": robust_key, "subpath": subpath, "mode": mode}
    options |= {"num_threads": num_threads, "allow_pickle": allow_pickle}
    return builtin.TensorDict.load_memmap(prefix, device, non_blocking, **options)


load = load_memmap


def print_directory_tree(path: PathLike, indent: str = "", display_metadata: bool = True) -> str:
    """Log the files under a path as an indented tree, and return the text."""
    lines = list(_tree(os.fspath(path), indent))
    if display_metadata:
        files = (os.path.join(top, name) for top, _, names in os.walk(path) for name in names)
        size = sum(os.lstat(file).st_size for file in files)
        power = min(max(size.bit_length() - 1, 0) // 10, len(_UNITS) - 1)
        lines.insert(0, f"Directory size: {size / 1024**power:.2f} {_UNITS[power]}")
    for line in lines:
        logger.info("%s", line)
    return "\n".join(lines)


def _tree(path: str, indent: str) -> Iterator[str]:
    is_folder = os.path.isdir(path)
    yield indent + os.path.basename(os.path.normpath(path)) + "/" * is_folder
    for name in os.listdir(path) if is_folder else ():
        yield from _tree(os.path.join(path, name), indent + "    ")
