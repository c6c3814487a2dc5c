"""Whether transfers are checked, and the messages of bytes that the checks send."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from datetime import timedelta

import numpy as np
import torch
from torch import Tensor

# How long a rank that is known to be in the call may take to show that it checks too.
GRACE = timedelta(seconds=10)


def are_checked() -> bool:
    setting = os.environ.get("TENSORDICT_CHECK_TRANSFERS", "")
    return setting.lower() not in ("0", "false", "no", "off")


@contextlib.contextmanager
def naming_the_setting() -> Iterator[None]:
    """Around the messages that a rank which does not check never answers."""
    try:
        yield
    except RuntimeError as error:
        raise RuntimeError(
            "Another rank did not answer the check of this transfer. If it runs upstream "
            "tensordict or plain torch, or has checks off, set TENSORDICT_CHECK_TRANSFERS=0 on "
            f"every rank. The cause: {error}"
        ) from error


def as_message(data: bytes, size: int, device: torch.device) -> Tensor:
    """The bytes, padded with zeros or cut to `size`."""
    array = np.frombuffer(bytearray(data[:size].ljust(size, b"\0")), np.uint8)
    return torch.from_numpy(array).to(device)


def as_bytes(message: Tensor) -> bytes:
    return message.cpu().numpy().tobytes()


def buffer(size: int, device: torch.device | str | int | None) -> Tensor:
    return torch.empty(size, dtype=torch.uint8, device=device)
