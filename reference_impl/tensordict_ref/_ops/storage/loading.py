"""Opens a directory or an archive."""

from __future__ import annotations

import errno
import os
from typing import Any

from torch._guards import active_fake_mode

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.builtin import T
from ..._core.edit import replace_contents
from ..._core.keys import Key, as_path
from ..._core.roles import roles_kept
from ..._io.directory.archives import Archive
from ..._io.directory.folders import opened
from ..._io.directory.layout import META
from ..._io.directory.mappings import check_mode
from ..._io.directory.reading import Reader
from ..._io.files import PathLike
from .attaching import set_folders, write_objects_through


def load_memmap(
    cls: type[T],
    prefix: PathLike,
    device: Device = None,
    non_blocking: bool = False,
    *,
    out: T | None = None,
    robust_key: bool | None = True,
    subpath: Key | None = None,
    mode: str | None = None,
    num_threads: int = 0,
    allow_pickle: bool | None = None,
) -> T:
    """Open a saved tensordict, whose leaves read their files on demand."""
    check_mode(mode)
    if allow_pickle is not None and not isinstance(allow_pickle, bool):
        raise TypeError(f"allow_pickle is True, False or None, not {allow_pickle!r}.")
    target = None if device is None else builtin.TensorDict(device=device)._device
    if out is not None:
        _check_unlocked(out)
        if None not in (target, out._device) and target != out._device:
            raise ValueError(f"`out` is on {out._device}, so it cannot be loaded on {target}.")
        target, cls = out._device or target, type(out)
    if not os.path.exists(prefix):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(prefix))
    is_folder = os.path.isdir(prefix)
    if is_folder and _is_from_before_json(prefix):
        raise ValueError(
            f"{prefix} has a meta.pt, as tensordict 0.2 and earlier wrote, which is not read: "
            "load it with that release, and store its to_dict() with torch.save."
        )
    hollow = (target is not None and target.type == "meta") or active_fake_mode() is not None
    with opened(prefix, mode) if is_folder else Archive(prefix, mode, num_threads) as source:
        reader = Reader(
            source, robust_key is not False, allow_pickle, target if hollow else None, hollow
        )
        folder, outer = reader.descend(_keys(subpath))
        node = reader.node(folder, None if folder else cls, outer)
    if not hollow and target is not None and target.type != "cpu":
        node = node.to(target, non_blocking=non_blocking)
    elif is_folder and mode != "r" and not hollow:
        set_folders(reader.nodes, prefix)
        write_objects_through(node, 0 if outer is None else len(outer._batch_size))
    if out is not None:
        with roles_kept(out):
            replace_contents(out, node, resize=False)
        return out
    is_plain = isinstance(node, builtin.TensorDictBase) and not node._is_non_tensor
    return cls._adopt(node) if hasattr(cls, "_adopt") and is_plain and not folder else node


def _is_from_before_json(prefix: PathLike) -> bool:
    old, new = (os.path.exists(os.path.join(prefix, name)) for name in ("meta.pt", META))
    return old and not new


def _keys(subpath: Key | None) -> tuple[str, ...]:
    if isinstance(subpath, (str, os.PathLike)):
        return tuple(part for part in os.fspath(subpath).split("/") if part)
    return as_path(subpath) if subpath else ()


def _check_unlocked(node: Any) -> None:
    if not node._is_non_tensor:
        node._check_unlocked()
        for child in node._children():
            _check_unlocked(child)
