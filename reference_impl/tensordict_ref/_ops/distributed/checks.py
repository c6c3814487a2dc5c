"""What the ranks of a checked transfer compare before any value is written."""

from __future__ import annotations

import contextlib
import itertools
import os
import zlib
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from ..._core.jagged import is_jagged
from .leaves import Leaf

# One line of text for each thing that the ranks must agree on.
Manifest: TypeAlias = list[str]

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


def manifest_of(leaves: Sequence[Leaf]) -> Manifest:
    return [
        f"{path} as {'sparse ' * tensor.is_sparse}{tensor.dtype} {list(tensor.shape)}{_rows(whole)}"
        for _, path, tensor, whole in leaves
    ]


def _rows(nested: Tensor | None) -> str:
    """Only the values of a nested tensor travel, so both sides must cut them at the same places."""
    if nested is None:
        return ""
    shapes = repr([tuple(row.shape) for row in nested.unbind()])
    if is_jagged(nested):  # There may be gaps between the rows.
        shapes += f" from {nested.offsets().tolist()}"  # type: ignore[attr-defined]
    return f" in rows of shapes {shapes[:80]} (checksum {zlib.crc32(shapes.encode()):x})"


def difference(first: Manifest, second: Manifest, names: tuple[str, str]) -> str:
    """A message about the first line that differs. It is empty if none does."""
    for one, other in itertools.zip_longest(first, second, fillvalue="nothing"):
        if one != other:
            return (
                f"The tensordicts of the transfer differ: {names[0]} has {one} where {names[1]} "
                f"has {other}. Nothing was written."
            )
    return ""


def as_message(data: bytes, size: int, device: torch.device) -> Tensor:
    """The bytes, padded with zeros or cut to `size`."""
    array = np.frombuffer(bytearray(data[:size].ljust(size, b"\0")), np.uint8)
    return torch.from_numpy(array).to(device)


def as_bytes(message: Tensor) -> bytes:
    return message.cpu().numpy().tobytes()


def buffer(size: int, device: torch.device | str | int | None) -> Tensor:
    return torch.empty(size, dtype=torch.uint8, device=device)
