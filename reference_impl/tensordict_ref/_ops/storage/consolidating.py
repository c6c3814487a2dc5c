"""Moving all the leaves into one block of bytes, in memory or in a file."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.methods import outside_graphs
from ..._io.consolidated import files, text
from ..._io.consolidated.block import Block, bind, block_of, finish, relocated, take_views
from ..._io.consolidated.layout import Layout, fill, full_key
from ..._io.consolidated.metadata import describe
from ..._io.consolidated.rebuilding import rebuild
from .futures import TensorDictFuture

_CPU = torch.device("cpu")


@outside_graphs  # A graph has neither addresses nor files.
def consolidate(
    self: T,
    filename: str | os.PathLike[str] | None = None,
    *,
    num_threads: int = 0,
    device: torch.device | str | int | None = None,
    non_blocking: bool = False,
    inplace: bool = False,
    return_early: bool = False,
    use_buffer: bool = False,
    share_memory: bool = False,
    pin_memory: bool = False,
    metadata: bool = False,
) -> T:
    """Return a locked tensordict whose leaves are views of one block of bytes."""
    path = None if filename is None else Path(filename).resolve()
    device = None if device is None else torch.device(device)
    threads = max(num_threads or 0, 1)
    early = return_early and threads > 1
    if path and device not in (None, _CPU):
        raise RuntimeError(f"A file is mapped on the CPU. Pass filename or device={device}.")
    if early and (use_buffer or non_blocking):
        raise NotImplementedError("return_early goes with neither use_buffer nor non_blocking.")
    if path and pin_memory:
        raise RuntimeError("A file cannot be pinned. Pass filename or pin_memory=True.")
    block = block_of(self)
    if block and path and files.is_at(block.file, path):
        _rewrite(self, block, path, live=not use_buffer)
        return TensorDictFuture([], self) if early else self  # type: ignore[return-value]
    if block and not path and _is_placed(block.storage, device, share_memory, pin_memory):
        return TensorDictFuture([], self) if early else self  # type: ignore[return-value]
    if block and not path and device is None:
        device = block.storage.device
    if inplace:
        _check_rebinding(self, despite_lock=block is not None)
    layout = Layout(self, inplace)
    if path or (device or self._device or _CPU).type != "meta":
        _check_has_data(self, layout)
    futures = []
    file = None
    if path:
        starts = iter(layout.starts)
        encoded = text.encode(describe(self, lambda _: next(starts)))
        storage, file = files.write(path, layout.chunks(), encoded, live=not use_buffer)
        views = layout.views(storage)
    else:
        storage = layout.allocate(device or self._device or _CPU, share_memory, pin_memory)
        views = layout.views(storage)
        pairs = list(zip(views, layout.pieces))
        if threads == 1:
            fill(pairs, non_blocking)
        else:
            pairs.sort(key=lambda pair: -pair[0].nbytes)
            pool = ThreadPoolExecutor(threads)
            futures = [pool.submit(fill, pairs[n::threads], non_blocking) for n in range(threads)]
            pool.shutdown(wait=False)
    for future in () if early else futures:
        future.result()
    result = finish(take_views(layout, views) if inplace else layout.tree(views), storage, file)
    return TensorDictFuture(futures, result) if early else result  # type: ignore[return-value]


def is_consolidated(self: T) -> bool:
    """Return whether the leaves are the views that `consolidate` made."""
    return block_of(self) is not None


def consolidated(self: T) -> dict[str, Any]:
    """The storage and the metadata, in the form in which dependents read them."""
    block = block_of(self)
    if block is None:
        raise AttributeError("The tensordict is not consolidated. Call consolidate() first.")
    return {"storage": block.storage, "metadata": block.describe(self)}


def from_consolidated(filename: str | os.PathLike[str]) -> builtin.TensorDictBase:
    """Load a consolidated file, as a copy-on-write map of it."""
    return files.read(Path(filename))


def _is_placed(storage: Tensor, device: torch.device | None, shared: bool, pinned: bool) -> bool:
    """Whether a storage is where these arguments of `consolidate` ask for it."""
    here = storage.device
    if device not in (None, here, torch.device(here.type)) or (shared and not storage.is_shared()):
        return False
    can_pin = torch.accelerator.is_available() and storage.is_cpu
    return not (pinned and can_pin) or storage.is_pinned()


def _check_has_data(node: Any, layout: Layout) -> None:
    if any(leaf.is_meta for leaf in layout.leaves):
        name = next(full_key(node, part, key) for part, key, x in node._slots() if x.is_meta)
        raise NotImplementedError(f"Cannot consolidate {name!r}, a meta tensor, which has no data.")


def _check_rebinding(node: Any, despite_lock: bool) -> None:
    if not despite_lock:
        node._check_unlocked()
    for part, key, _ in node._slots():
        if not despite_lock:
            part._check_unlocked()
        if not part._stable_leaves:
            name = full_key(node, part, key)
            raise RuntimeError(f"Cannot consolidate in place, since {name!r} is not in memory.")


def _rewrite(node: Any, block: Block, path: Path, live: bool) -> None:
    """Bring the tensordict's own file up to date. With `live`, later writes reach it."""
    was_live = block.file is not None and block.file.live
    metadata = block.describe(node)
    if live and was_live:
        # The map has made the device the CPU, whatever the file says.
        stored = rebuild(text.decode(files.stored_metadata(path)), block.storage)
        if text.encode(block.describe(stored._map(lambda leaf: leaf, _CPU))) == text.encode(
            metadata
        ):
            return
    storage, file = files.write(path, [block.storage.numpy()], text.encode(metadata), live)
    if not live and not was_live:
        block.file = file
        return
    for (part, key, _), leaf in zip(node._slots(), relocated(node, storage, _CPU)._tensors()):
        part._put(key, leaf)
    bind(node, storage, file)
