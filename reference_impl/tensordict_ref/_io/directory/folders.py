"""A directory as readers see it, also after a writer was killed in it.

`transaction.py` describes the journal that a killed writer can leave.
"""

from __future__ import annotations

import contextlib
import errno
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from ..._core import builtin
from ..files import DamagedFileError, PathLike, check_metadata_size, parse_json
from .layout import EXTRA, META, STAGING, is_inside
from .mappings import Shape, count_bytes, map_file, remember, viewed

if sys.platform != "win32":
    import fcntl

JOURNAL = "journal.json"
STAGING_NAME = re.compile(re.escape(STAGING) + "[0-9a-f]{32}")
_POINTER_BYTES = 256


class Source(Protocol):
    """The files of a save, in a directory or an archive."""

    # The file, if writes to tensors reach it and those to non-tensor data cannot.
    sealed: str | None

    def name(self, path: str) -> str:
        """The file as an error names it."""

    def has(self, path: str) -> bool:
        """Whether there is such a file."""

    def children(self, folder: str) -> list[str]:
        """The names in a folder."""

    def read(self, path: str) -> bytes:
        """The content of a file."""

    def tensor(self, path: str, dtype: torch.dtype, shape: Shape) -> Tensor:
        """The tensor at the start of a file."""


class Journal(NamedTuple):
    """What remains to be done to a directory whose save is committed."""

    root: str
    staging: str
    moves: dict[str, str]  # The name in `staging` of each new file.
    stale: list[str]


def lineage(folder: str) -> list[str]:
    """A folder, and those above it that may belong to the same save."""
    folders = [os.path.realpath(folder)]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        if not os.path.isfile(os.path.join(parent, META)):
            break
        folders.append(parent)
    return folders


@contextlib.contextmanager
def locked(folder: str, exclusive: bool, wait: bool = True) -> Iterator[bool]:
    """Hold an advisory lock on a folder, and tell whether that worked. Not every system has one."""
    with contextlib.ExitStack() as stack:
        held = False
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, descriptor)
                kind = fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH
                fcntl.flock(descriptor, kind if wait else kind | fcntl.LOCK_NB)
                # Closing is not enough: a child forked meanwhile would keep the lock.
                stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
                held = True
        yield held


def find_journal(folder: str) -> Journal | None:
    """The journal of an unfinished save to this folder, or to one that it is part of."""
    for root in lineage(folder):
        pointer = os.path.join(root, META)
        if not os.path.isfile(pointer) or os.path.getsize(pointer) > _POINTER_BYTES:
            continue
        try:
            with open(pointer, "rb") as stream:
                name = parse_json(pointer, stream.read())[EXTRA]["journal"]
        except (DamagedFileError, KeyError, TypeError, PermissionError):
            continue
        if not isinstance(name, str) or not STAGING_NAME.fullmatch(name):
            raise DamagedFileError(pointer, f"{name!r} is not the name of a journal")
        return _read_journal(root, os.path.join(root, name))
    return None


def _read_journal(root: str, staging: str) -> Journal:
    file = os.path.join(staging, JOURNAL)
    with open(file, "rb") as stream:
        document: Any = parse_json(file, stream.read())
    try:
        moves, stale = document["moves"], document["stale"]
        valid = META in moves and all(map(is_inside, [*moves, *stale]))
        valid = valid and all(name.isdigit() for name in moves.values())
    except (KeyError, TypeError, AttributeError):
        valid = False
    if not valid or os.path.islink(staging):
        raise DamagedFileError(file, "it is no journal, or it leads outside the directory")
    return Journal(root, staging, moves, stale)


class Folder:
    """A `Source` over a directory. The caller holds its lock."""

    sealed: str | None = None

    def __init__(self, prefix: PathLike, mode: str | None = None) -> None:
        self.prefix = os.fspath(prefix)
        self.mode = mode
        self._staged: dict[str, str] = {}
        self._stale: set[str] = set()
        if journal := find_journal(self.prefix):
            below = os.path.relpath(os.path.realpath(prefix), journal.root).replace(os.sep, "/")
            start = "" if below == "." else below + "/"
            self._stale = {p.removeprefix(start) for p in journal.stale if p.startswith(start)}
            for path, name in journal.moves.items():
                staged = os.path.join(journal.staging, name)
                if path.startswith(start) and os.path.exists(staged):
                    self._staged[path.removeprefix(start)] = staged

    def name(self, path: str) -> str:
        return os.path.join(self.prefix, path)

    def file(self, path: str) -> str:
        """Where the content of a file is now."""
        return self._staged.get(path) or self.name(path)

    def has(self, path: str) -> bool:
        return path not in self._stale and os.path.isfile(self.file(path))

    def children(self, folder: str) -> list[str]:
        staged = (p.removeprefix(folder) for p in self._staged if p.startswith(folder))
        names = {path.partition("/")[0] for path in staged}
        with contextlib.suppress(FileNotFoundError):
            names.update(os.listdir(self.name(folder)))
        return list(names)

    def paths(self) -> list[str]:
        """All files, whether or not metadata names them."""
        found = {path for path in walk(self.prefix) if self.has(path)}
        return sorted(found | self._staged.keys())

    def read(self, path: str) -> bytes:
        if not self.has(path):  # Opening a pipe would wait for ever.
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self.name(path))
        if path.endswith(META):
            check_metadata_size(self.name(path), os.path.getsize(self.file(path)))
        with open(self.file(path), "rb") as stream:
            return stream.read()

    def tensor(self, path: str, dtype: torch.dtype, shape: Shape) -> Tensor:
        storage, origin = map_file(self.file(path), count_bytes(dtype, shape), self.mode)
        if path in self._staged:
            origin = origin._replace(path=os.path.abspath(self.name(path)), staged=origin.path)
            remember(storage, origin)
        return builtin.MemoryMappedTensor._of(viewed(storage, dtype, shape), origin)


@contextlib.contextmanager
def opened(prefix: PathLike, mode: str | None = None) -> Iterator[Folder]:
    """A directory, to which no save commits during the block."""
    with locked(lineage(os.fspath(prefix))[-1], exclusive=False):
        yield Folder(prefix, mode)


def walk(root: str, folder: str = "") -> Iterator[str]:
    """The paths of all files, links and folders but those of writers. No link is followed."""
    with os.scandir(os.path.join(root, folder)) as entries:
        found = [entry for entry in entries if not STAGING_NAME.fullmatch(entry.name)]
    for entry in found:
        if entry.is_dir(follow_symlinks=False):
            yield from walk(root, f"{folder}{entry.name}/")
        yield folder + entry.name
