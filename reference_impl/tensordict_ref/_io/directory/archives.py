"""Archives: zip files whose entries are the files of a directory, with aligned tensors."""

from __future__ import annotations

import contextlib
import errno
import lzma
import os
import struct
import sys
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any, Self

import torch
from torch import Tensor, UntypedStorage

from ..files import DamagedFileError, PathLike, check_metadata_size, replacing
from .layout import DATA, META
from .mappings import Origin, Shape, check_length, count_bytes, map_open, remember, viewed
from .ownership import check_replaceable_file
from .views import tie

SUFFIX = ".tdz"

_ALIGNMENT = 64
_PADDING_ID = b"td"
_LOCAL_HEADER, CENTRAL_HEADER, _ZIP64_FIELD = 30, 46, 20
_BLOCK_BYTES = 1 << 22
_COMPRESSIONS = {
    "stored": zipfile.ZIP_STORED,
    "deflate": zipfile.ZIP_DEFLATED,
    "deflated": zipfile.ZIP_DEFLATED,
    "bzip2": zipfile.ZIP_BZIP2,
    "lzma": zipfile.ZIP_LZMA,
}
# All that `zipfile` raises for damage. NotImplementedError is a RuntimeError.
_ZIP_FAULTS: tuple[type[Exception], ...] = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)
if sys.version_info >= (3, 14):
    _COMPRESSIONS["zstd"] = zipfile.ZIP_ZSTANDARD
    with contextlib.suppress(ImportError):  # Python may be built without it.
        from compression.zstd import ZstdError

        _ZIP_FAULTS += (ZstdError,)


def compression_method(compression: str | int | None) -> int:
    method = _COMPRESSIONS.get(compression, compression or 0)  # type: ignore[arg-type]
    if method not in _COMPRESSIONS.values():
        raise ValueError(f"compression is one of {list(_COMPRESSIONS)}, not {compression!r}.")
    return int(method)


def write_archive(
    file: PathLike,
    files: Iterable[tuple[str, Iterable[Any]]],
    method: int,
    level: int | None = None,
) -> None:
    """Replace `file` with an archive of these paths, each with its blocks of bytes."""
    check_replaceable_file(file)
    with replacing(file) as stream, zipfile.ZipFile(stream, "w") as archive:
        for path, blocks in files:
            info = zipfile.ZipInfo(path, time.localtime()[:6])
            info.external_attr = 0o644 << 16
            if path.endswith(DATA) and method != zipfile.ZIP_STORED:
                info.compress_type = method
                info._compresslevel = level  # type: ignore[attr-defined]
            elif path.endswith(DATA):
                start = stream.tell() + _LOCAL_HEADER + len(path.encode()) + _ZIP64_FIELD + 4
                padding = -start % _ALIGNMENT
                info.extra = _PADDING_ID + struct.pack("<H", padding) + bytes(padding)
            with archive.open(info, "w", force_zip64=True) as entry:
                for block in blocks:
                    entry.write(block)


def read_blocks(stream: IO[bytes], length: float = float("inf")) -> Iterator[bytes]:
    while block := stream.read(int(min(length, _BLOCK_BYTES))):
        length -= len(block)
        yield block


class Archive:
    """A `Source` over an archive, as a `with` block. Tensors are complete once it has ended."""

    def __init__(self, file: PathLike, mode: str | None = None, num_threads: int = 0) -> None:
        self.file = os.fspath(file)
        self.mode = mode or "r"
        self.sealed = self.file if mode == "r+" else None
        self._pool = ThreadPoolExecutor(num_threads) if num_threads > 1 else None
        self._jobs: list[Future[None]] = []
        self._whole: tuple[Any, Origin] | None = None
        self._closing = contextlib.ExitStack()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            if not os.path.isfile(self.file):
                raise self._no_archive("it is not a file")
            self._stream = stack.enter_context(open(self.file, "rb"))
            try:
                self.zip = stack.enter_context(zipfile.ZipFile(self._stream))
            except _ZIP_FAULTS as error:
                raise self._no_archive(f"it is no zip file, or is cut short ({error})") from error
            if not self.has(META):
                raise self._no_archive(f"it has no {META} at the top")
            if self._pool:
                stack.enter_context(self._pool)
            self._closing = stack.pop_all()
        return self

    def __exit__(self, *details: Any) -> None:
        with self._closing:
            for job in self._jobs:
                job.result()

    def _no_archive(self, reason: str) -> DamagedFileError:
        return DamagedFileError(self.file, f"it is not a tensordict archive, since {reason}")

    def name(self, path: str) -> str:
        return os.path.join(self.file, path)

    def has(self, path: str) -> bool:
        return path in self.zip.NameToInfo

    def children(self, folder: str) -> list[str]:
        below = (p.removeprefix(folder) for p in self.zip.NameToInfo if p.startswith(folder))
        return list({path.partition("/")[0] for path in below})

    def _info(self, path: str) -> zipfile.ZipInfo:
        if not self.has(path):
            raise FileNotFoundError(errno.ENOENT, "The archive has no such entry", self.name(path))
        return self.zip.getinfo(path)

    @contextlib.contextmanager
    def _entry(self, info: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        try:
            with self.zip.open(info) as entry:
                yield entry
        except _ZIP_FAULTS as error:
            raise DamagedFileError(
                self.name(info.filename), str(error) or "it ends early"
            ) from error

    def blocks(self, path: str) -> Iterator[bytes]:
        """The content of an entry. Its checksum is checked at the end."""
        with self._entry(self._info(path)) as entry:
            yield from read_blocks(entry)

    def read(self, path: str) -> bytes:
        if path.endswith(META):
            check_metadata_size(self.name(path), self._info(path).file_size)
        return b"".join(self.blocks(path))

    def offset(self, info: zipfile.ZipInfo) -> int:
        """Where the content of an entry starts."""
        # Opening checks the local header against the central one.
        with self._entry(info) as entry:
            start: int = entry._orig_compress_start  # type: ignore[attr-defined]
        if info.compress_size != info.file_size or start + info.file_size > self.zip.start_dir:
            raise DamagedFileError(self.name(info.filename), "its size does not fit the archive")
        return start

    def tensor(self, path: str, dtype: torch.dtype, shape: Shape) -> Tensor:
        nbytes = count_bytes(dtype, shape)
        if not nbytes:
            return viewed(UntypedStorage(0), dtype, shape)
        info = self._info(path)
        check_length(self.name(path), info.file_size, nbytes)
        start = self.offset(info) if info.compress_type == zipfile.ZIP_STORED else None
        is_mappable = start is not None and start % dtype.itemsize == 0
        if self.mode == "r+" and (not is_mappable or isinstance(shape, Tensor)):
            raise RuntimeError(
                f"mode='r+' cannot write to {self.name(path)}, which is compressed, unaligned or "
                "a nested tensor."
            )
        if start is not None and is_mappable:
            whole, origin = self._mapping()
            part, origin = whole[start : start + nbytes], origin._replace(start=start)
            if not origin.shared:
                return viewed(part, dtype, shape)
            return tie(viewed(remember(part, origin), dtype, shape), origin)
        storage = UntypedStorage(nbytes)
        if self._pool:
            self._jobs.append(self._pool.submit(self._extract, path, storage))
        else:
            self._extract(path, storage)
        return viewed(storage, dtype, shape)

    def _mapping(self) -> tuple[Any, Origin]:
        if self._whole is None:
            if self.mode == "r+" and not os.access(self.file, os.W_OK):
                raise PermissionError(f"{self.file} is not writable, as mode='r+' needs.")
            descriptor = self._stream.fileno()
            self._whole = map_open(descriptor, self.file, os.fstat(descriptor).st_size, self.mode)
        return self._whole

    def _extract(self, path: str, storage: UntypedStorage) -> None:
        target = viewed(storage, torch.uint8, [storage.nbytes()]).numpy().data
        done = 0
        for block in self.blocks(path):
            room = target[done : done + len(block)]
            room[:] = block[: len(room)]
            done += len(block)
        check_length(self.name(path), done, storage.nbytes())
