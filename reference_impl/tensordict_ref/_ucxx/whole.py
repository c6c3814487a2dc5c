"""The consolidated protocol: a flag, the metadata if it has changed, and the storage."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._io.consolidated import text
from .._io.consolidated.block import block_of
from .._io.consolidated.metadata import Metadata, children, places
from .._io.consolidated.rebuilding import Damaged, rebuild
from .wire import Wire, check_size

_NEW, _SAME = b"\0", b"\1"


class Whole:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._sent: bytes | None = None
        self._metadata: Metadata | None = None
        self._device = torch.device("cpu")
        self._last: Any = None

    def pack(self, td: Any) -> tuple[bytes, Tensor]:
        parts = td.consolidate()._consolidated
        storage = parts["storage"]
        envelope = {"_total_bytes": len(storage), "_device": str(storage.device)}
        return text.encode(parts["metadata"] | envelope), storage

    async def send(self, header: bytes, storage: Tensor) -> None:
        await self._wire.send_bytes(_SAME if header == self._sent else _NEW)
        if header != self._sent:
            await self._wire.send_header(header)
            self._sent = header
        await self._wire.send_buffer(storage)

    async def recv(self, td: Any, device: torch.device | None) -> Any:
        flag = await self._wire.recv_bytes(1)
        if flag == _NEW:
            self._accept(text.decode(await self._wire.recv_header()))
            self._last = None
        elif flag != _SAME or self._metadata is None:
            raise Damaged(f"the flag {flag!r} is out of sync")
        if (
            self._last is None
            or (td is not None and td is not self._last)
            or not block_of(self._last)
        ):
            self._last = self._target(td, device)
        await self._wire.recv_buffer(self._last._unwrapped()._block.storage)
        return self._last

    def _accept(self, metadata: Metadata) -> None:
        size = check_size(metadata.get("_total_bytes"))
        try:
            self._device = torch.device(metadata.get("_device", "cpu"))
        except (RuntimeError, TypeError):
            raise Damaged(f"{metadata['_device']!r} is not a device") from None
        # A storage on the meta device takes no memory, and lets every check run.
        rebuild(metadata, torch.empty(size, dtype=torch.uint8, device="meta"))
        self._metadata = metadata

    def _target(self, td: Any, device: torch.device | None) -> Any:
        """The tensordict whose storage takes the next bytes."""
        assert self._metadata is not None
        metadata = self._metadata
        for candidate in (td, self._last):
            block = None if candidate is None else block_of(candidate)
            if block and places(own := block.describe(candidate)) == places(metadata):
                fresh = rebuild(metadata, block.storage)
                # Other non-tensor data or batch sizes need another tensordict on that storage.
                return candidate if _gist(own) == _gist(block.describe(fresh)) else fresh
        size = metadata["_total_bytes"]
        return rebuild(
            metadata, torch.empty(size, dtype=torch.uint8, device=device or self._device)
        )


def _gist(metadata: Metadata) -> Any:
    """What a receiver reads from the metadata, which leaves out devices and classes."""
    layout = {name: value for name, value in metadata["cls_metadata"].items() if name != "device"}
    objects = {key: repr(entry[:2]) for key, entry in metadata["non_tensors"].items()}
    return layout, objects, {name: _gist(child) for name, child in children(metadata)}
