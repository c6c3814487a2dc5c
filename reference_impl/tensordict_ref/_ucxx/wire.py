"""Bytes, headers and tensors on one endpoint. What the peer announces is bounded."""

from __future__ import annotations

import importlib
import os
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .._io.consolidated.rebuilding import Damaged

MAX_HEADER = 64 * 2**20
_LIMIT_VARIABLE = "TENSORDICT_PIPE_MAX_BYTES"
_DEFAULT_LIMIT = 8 * 2**30


def load_ucxx() -> Any:
    try:
        return importlib.import_module("ucxx")
    except ImportError as error:
        raise ImportError("Pipes need the ucxx package: install tensordict-spec[ucxx].") from error


def check_size(size: Any) -> int:
    """`size`, if a message may take that many bytes."""
    limit = int(os.environ.get(_LIMIT_VARIABLE) or _DEFAULT_LIMIT)
    if type(size) is not int or not 0 <= size <= limit:
        raise Damaged(f"it announces {size!r} bytes, and {_LIMIT_VARIABLE} is {limit}")
    return size


def _exposed(buffer: Tensor) -> Any:
    if buffer.is_cpu:
        return buffer.numpy()
    # UCX knows nothing of the work that is queued on the device.
    torch.cuda.current_stream(buffer.device).synchronize()
    return buffer


class Wire:
    def __init__(self, endpoint: Any) -> None:
        self.endpoint = endpoint

    async def send_bytes(self, data: bytes) -> None:
        await self.endpoint.send(np.frombuffer(data, np.uint8))

    async def recv_bytes(self, size: int) -> bytes:
        buffer = np.empty(size, np.uint8)
        await self.endpoint.recv(buffer)
        return buffer.tobytes()

    async def send_header(self, header: bytes) -> None:
        await self.send_bytes(len(header).to_bytes(8, "little"))
        await self.send_bytes(header)

    async def recv_header(self) -> bytes:
        size = int.from_bytes(await self.recv_bytes(8), "little")
        if size > MAX_HEADER:
            raise Damaged(f"its header takes {size} bytes, and the limit is {MAX_HEADER}")
        return await self.recv_bytes(size)

    async def send_buffer(self, buffer: Tensor) -> None:
        await self.endpoint.send(_exposed(buffer if buffer.is_cuda else buffer.cpu()))

    async def recv_buffer(self, buffer: Tensor) -> None:
        if buffer.is_cpu or buffer.is_cuda:
            await self.endpoint.recv(_exposed(buffer))
        else:
            staged = torch.empty_like(buffer, device="cpu")
            await self.endpoint.recv(staged.numpy())
            buffer.copy_(staged)
