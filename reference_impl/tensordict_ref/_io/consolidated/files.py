"""The consolidated file: the storage, then the metadata, then the length of the metadata."""

from __future__ import annotations

import mmap
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import torch
from torch import Tensor

from ..directory.mappings import map_file, remember, viewed
from ..directory.ownership import check_replaceable_file
from ..directory.views import tie
from ..files import MAX_METADATA_BYTES, DamagedFileError, replacing
from . import text
from .block import File
from .rebuilding import Damaged, UnknownClass, rebuild

_TRAILER = 8
# The size of a file is a multiple of the widest dtype's, so that it can be viewed whole in any.
_ALIGNMENT = 16


def _inode(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _private_map(stream: IO[bytes], size: int) -> Tensor:
    if not size:
        return torch.empty(0, dtype=torch.uint8, device="cpu")
    pages = mmap.mmap(stream.fileno(), size, access=mmap.ACCESS_COPY)
    return torch.frombuffer(pages, dtype=torch.uint8)


def write(path: Path, chunks: Iterable[Any], encoded: bytes, live: bool) -> tuple[Tensor, File]:
    """Replace the file in one step. Gives a map of it if `live`, or else a shared copy."""
    check_replaceable_file(path)
    with replacing(path) as stream:
        # A full disk makes a write fail, where a store through a map would end the process.
        stream.writelines(chunks)
        size = stream.tell()
        encoded += b" " * (-(size + len(encoded) + _TRAILER) % _ALIGNMENT)
        stream.write(encoded + len(encoded).to_bytes(_TRAILER, "little"))
        stream.flush()
        mapping, origin = map_file(stream.name, size, "r+")
        inode = _inode(os.fstat(stream.fileno()))
    origin = origin._replace(path=str(path))
    storage = viewed(remember(mapping, origin), torch.uint8, [size])
    storage = tie(storage, origin) if live else storage.clone().share_memory_()
    return storage, File(path, inode, live)


def is_at(file: File | None, path: Path) -> bool:
    """Whether `path` still leads to that very file."""
    return file is not None and path.exists() and _inode(path.stat()) == file.inode


def _metadata(stream: IO[bytes]) -> tuple[bytes, int]:
    """The encoded metadata, and the size of the storage before it."""
    end = stream.seek(0, os.SEEK_END) - _TRAILER
    stream.seek(max(end, 0))
    length = int.from_bytes(stream.read(), "little")
    if not 0 < length <= min(end, MAX_METADATA_BYTES):
        raise Damaged("it is cut short, or is not a consolidated file")
    stream.seek(end - length)
    return stream.read(length), end - length


def stored_metadata(path: Path) -> bytes:
    with path.open("rb") as stream:
        return _metadata(stream)[0]


def read(path: Path) -> Any:
    # One open file gives both the metadata and the map, whoever replaces the path meanwhile.
    with path.open("rb") as stream:
        try:
            encoded, size = _metadata(stream)
            file = File(path.resolve(), _inode(os.fstat(stream.fileno())), live=False)
            return rebuild(text.decode(encoded), _private_map(stream, size), file)
        except (Damaged, UnknownClass) as error:
            raise DamagedFileError(path, str(error)) from None
