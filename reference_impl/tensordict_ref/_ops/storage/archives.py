"""Recognising, packing, unpacking and repairing archives."""

from __future__ import annotations

import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..._io.directory.archives import (
    CENTRAL_HEADER,
    Archive,
    compression_method,
    read_blocks,
    write_archive,
)
from ..._io.directory.folders import opened
from ..._io.directory.layout import META, is_inside
from ..._io.directory.ownership import saved_files
from ..._io.directory.transaction import Transaction
from ..._io.files import DamagedFileError, PathLike


def is_memmap_archive(path: PathLike) -> bool:
    """Tell whether a path is a tensordict archive."""
    try:
        with Archive(path):
            return True
    except (DamagedFileError, OSError):
        return False


def pack_memmap(
    prefix: PathLike,
    archive_path: PathLike,
    *,
    compression: str | int | None = None,
    compresslevel: int | None = None,
) -> Path:
    """Write the files of a saved directory into one archive."""
    method = compression_method(compression)

    def content(file: str) -> Iterator[bytes]:
        with open(file, "rb") as stream:
            yield from read_blocks(stream)

    with opened(prefix) as folder:
        if not folder.has(META):
            raise ValueError(f"{prefix} is not a saved tensordict: it has no {META}.")
        files = {path: folder.file(path) for path in [META, *folder.paths()]}
        exists = os.path.exists(archive_path)
        if Path(archive_path).resolve().is_relative_to(Path(prefix).resolve()) or (
            exists and any(os.path.samefile(archive_path, file) for file in files.values())
        ):
            raise ValueError(f"The archive {archive_path} must lie outside {prefix}.")
        entries = ((path, content(file)) for path, file in files.items())
        write_archive(archive_path, entries, method, compresslevel)
    return Path(archive_path)


def unpack_memmap(archive_path: PathLike, prefix: PathLike) -> Path:
    """Write the entries of an archive into a directory."""
    with Archive(archive_path) as archive:
        paths = [path for path in archive.zip.namelist() if not path.endswith("/")]
        for path in paths:
            if not is_inside(path):
                raise DamagedFileError(archive_path, f"the entry {path!r} leads outside {prefix}")
        with Transaction(prefix) as transaction:
            for path in paths:
                with transaction.creating(path) as stream:
                    stream.writelines(archive.blocks(path))
            with transaction.exclusive():
                transaction.commit(saved_files(prefix))
    return Path(prefix)


def refresh_archive_checksums(archive_path: PathLike) -> Path:
    """Make the checksums of an archive match what has been written into it."""
    with Archive(archive_path) as archive, open(archive_path, "r+b") as stream:
        central = archive.zip.start_dir
        for info in archive.zip.infolist():
            if info.compress_type == zipfile.ZIP_STORED:
                start, checksum = stream.seek(archive.offset(info)), 0
                for block in read_blocks(stream, info.file_size):
                    checksum = zlib.crc32(block, checksum)
                local = info.header_offset + 14
                if info.flag_bits & 8:  # It follows the data, after an optional signature.
                    local = start + info.file_size + 4 * (stream.read(4) == b"PK\x07\x08")
                for position in (local, central + 16) if checksum != info.CRC else ():
                    stream.seek(position)
                    stream.write(struct.pack("<I", checksum))
            stream.seek(central + 28)
            central += CENTRAL_HEADER + sum(struct.unpack("<3H", stream.read(6)))
    return Path(archive_path)
