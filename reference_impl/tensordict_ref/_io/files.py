"""What all file formats share: errors, JSON, the bytes of a tensor, and replacing a file."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, BinaryIO, TypeAlias

import torch
from torch import Tensor

PathLike: TypeAlias = str | os.PathLike[str]

MAX_METADATA_BYTES = 1 << 28
_PIECE_BYTES = 1 << 24


class DamagedFileError(ValueError, RuntimeError):
    """A file that does not hold what its format or its metadata says."""

    def __init__(self, file: PathLike, fault: str = "") -> None:
        # Unpickling, in another process, passes the finished message alone.
        super().__init__(f"Cannot read {file}: {fault}." if fault else file)


def check_metadata_size(file: PathLike, size: int) -> None:
    if size > MAX_METADATA_BYTES:
        raise ValueError(f"{file} takes {size} bytes, and metadata at most {MAX_METADATA_BYTES}.")


def parse_json(file: PathLike, content: bytes) -> dict[str, Any]:
    """The JSON object that `file` holds."""
    try:
        document = json.loads(content)
    except RecursionError:
        raise DamagedFileError(file, "its JSON nests too deep") from None
    except ValueError as error:
        raise DamagedFileError(file, f"it is not JSON ({error})") from None
    if not isinstance(document, dict):
        raise DamagedFileError(file, "it is not a JSON object")
    return document


def parse_dtype(name: Any) -> torch.dtype:
    """The dtype that prints as `name`."""
    dtype = vars(torch).get(name.removeprefix("torch.")) if isinstance(name, str) else None
    if not isinstance(dtype, torch.dtype):
        raise ValueError(f"{name!r} is no dtype")
    return dtype


def pieces(tensor: Tensor) -> Iterator[memoryview]:
    """The elements as bytes in row-major order, copying no more than a piece at a time."""
    tensor = tensor.detach()
    if tensor.is_nested:
        parts = tensor.unbind()
    elif tensor.nbytes <= _PIECE_BYTES:
        if tensor.numel():
            flat = tensor.cpu().resolve_conj().resolve_neg().contiguous()
            yield flat.as_strided([flat.numel()], [1]).view(torch.uint8).numpy().data
        return
    elif len(tensor) == 1:
        parts = (tensor[0],)
    else:
        parts = tensor.split(max(1, _PIECE_BYTES * len(tensor) // tensor.nbytes))
    for part in parts:
        yield from pieces(part)


@contextlib.contextmanager
def naming(file: PathLike) -> Iterator[None]:
    """Make an `OSError` name the file that the user knows. A failed write names none."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None


def sync(path: PathLike) -> None:
    """Wait until a file, or the names in a folder, are on the disk."""
    if sys.platform == "win32" and os.path.isdir(path):
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Not every file system can.
            raise
    finally:
        os.close(descriptor)


def in_the_way(file: PathLike) -> FileExistsError:
    return FileExistsError(
        f"{file} is not part of a saved tensordict, so it is not overwritten. Remove it, or save "
        "somewhere else."
    )


@contextlib.contextmanager
def replacing_path(file: PathLike) -> Iterator[str]:
    """The path of a new file, which takes the place of `file` once the block has succeeded."""
    target = os.path.realpath(file)
    folder = os.path.dirname(target)
    # Some writers choose their format by the suffixes.
    suffixes = "".join(PurePath(file).suffixes[-3:])[-40:]
    draft = os.path.join(folder, f".tensordict-{uuid.uuid4().hex}-tmp{suffixes}")
    exists = os.path.exists(target)
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(f"{file} is not writable.")
    try:
        with naming(file):
            open(draft, "xb").close()
            if exists:
                shutil.copymode(target, draft)
            yield draft
            # A power failure must not cost the old data and the new. A first save has none to lose.
            if exists := os.path.exists(target):
                sync(draft)
            os.replace(draft, target)
            if exists:
                sync(folder)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


@contextlib.contextmanager
def replacing(file: PathLike) -> Iterator[BinaryIO]:
    """As `replacing_path`, with the new file open. Missing folders are made."""
    os.makedirs(os.path.dirname(os.path.realpath(file)), exist_ok=True)
    # Not truncated: ext4 would then write the file out to the disk when it is closed.
    with replacing_path(file) as draft, open(draft, "r+b") as stream:
        yield stream
