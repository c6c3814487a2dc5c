"""Changes the files of a directory all at once, and leaves its other files alone.

1. The new files are written to a hidden folder inside the directory, and then a journal of where
   each goes and of which old files go away.
2. One rename replaces the top `meta.json` with a pointer to that journal. This is the commit.
3. The old files are removed, and the new ones moved into place. The new `meta.json` goes last.

A writer that dies in step 1 leaves the old data. After step 2, readers follow the pointer and take
each file from wherever it is, and the next writer finishes the work. The pointer claims a newer
format, so that a library which does not know it refuses the directory and reads no mix.

Over an older save, each step is on the disk before the next begins, so that the same holds after a
power failure.
"""

from __future__ import annotations

import contextlib
import filecmp
import json
import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, Self

from ..files import PathLike, in_the_way, naming, sync
from .folders import JOURNAL, STAGING_NAME, Journal, find_journal, lineage, locked
from .layout import EXTRA, EXTRA_VERSION, FORMAT_VERSION, META, STAGING, is_inside
from .ownership import foreign_files


class Transaction:
    """A `with` block that stages files. Unless `commit` is called, it leaves no trace."""

    def __init__(self, prefix: PathLike) -> None:
        self.root = os.fspath(prefix)
        self._staging = os.path.join(self.root, STAGING + uuid.uuid4().hex)
        self._moves: dict[str, str] = {}
        self._cleanup = contextlib.ExitStack()
        self._is_new = not os.path.lexists(self.root)

    def __enter__(self) -> Self:
        if os.path.isfile(self.root):
            raise NotADirectoryError(f"{self.root} is a file, so no directory can be saved there.")
        os.makedirs(self.root, exist_ok=True)
        with self.exclusive(), naming(self.root):
            for name in filter(STAGING_NAME.fullmatch, os.listdir(self.root)):
                other = os.path.join(self.root, name)
                # A writer locks its folder for as long as it lives.
                with locked(other, exclusive=True, wait=False) as is_abandoned:
                    if is_abandoned:
                        shutil.rmtree(other, ignore_errors=True)
            os.mkdir(self._staging)
            self._cleanup.enter_context(locked(self._staging, exclusive=True))
        return self

    def __exit__(self, kind: Any, *details: Any) -> None:
        with self._cleanup:
            # The directory itself says whether the commit happened, wherever an interrupt came.
            journal = find_journal(self.root) if kind is not None else None
            if journal is None or not self._staging.endswith(os.path.basename(journal.staging)):
                shutil.rmtree(self._staging, ignore_errors=True)
        if kind is not None and self._is_new:
            with contextlib.suppress(OSError):
                os.rmdir(self.root)

    @contextlib.contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep readers and other writers out, and finish the work of one that was killed."""
        with locked(lineage(self.root)[-1], exclusive=True):
            if journal := find_journal(self.root):
                _apply(journal, trusted=False)
                shutil.rmtree(journal.staging, ignore_errors=True)
            yield

    def __contains__(self, path: str) -> bool:
        return path in self._moves

    def reserve(self, path: str) -> str:
        """The file that becomes `path`."""
        return os.path.join(self._staging, self._moves.setdefault(path, str(len(self._moves))))

    @contextlib.contextmanager
    def creating(self, path: str) -> Iterator[BinaryIO]:
        """The open file that becomes `path`."""
        with naming(os.path.join(self.root, path)), open(self.reserve(path), "wb") as stream:
            yield stream

    def write(self, documents: dict[str, bytes]) -> None:
        for path, content in documents.items():
            with self.creating(path) as stream:
                stream.write(content)

    def commit(self, stale: Iterable[str] = ()) -> None:
        """Put the files in place, and remove the `stale` ones. Call it inside `exclusive`."""
        stale = set(stale)
        gone = stale - self._moves.keys()
        self._check_owned(self._moves.keys() - stale)
        self._check_room(gone)
        durable = os.path.exists(os.path.join(self.root, META))
        # Deepest first, so that folders are empty when their turn comes.
        journal = Journal(self.root, self._staging, self._moves, sorted(gone, reverse=True))
        inside = {path: name for path, name in self._moves.items() if is_inside(path)}
        name = os.path.basename(self._staging)
        extra = {"version": EXTRA_VERSION, "journal": name}
        pointer = os.path.join(self._staging, "pointer.json")
        with naming(self.root):
            _dump(os.path.join(self._staging, JOURNAL), {"moves": inside, "stale": journal.stale})
            _dump(pointer, {"_format_version": FORMAT_VERSION + 1, EXTRA: extra})
            if durable:
                for file in os.listdir(self._staging):
                    sync(os.path.join(self._staging, file))
                sync(self._staging)
                sync(self.root)
        os.replace(pointer, os.path.join(self.root, META))
        _apply(journal, trusted=True, durable=durable)

    def _check_owned(self, paths: Iterable[str]) -> None:
        """Raise if one of these paths holds a file of the user's."""
        modes = {path: _mode(os.path.join(self.root, path)) for path in sorted(paths)}
        taken = [path for path, mode in modes.items() if mode and not stat.S_ISDIR(mode)]
        for path in foreign_files(self.root, taken):
            file = os.path.join(self.root, path)
            # An archive can bring other files along, and may be unpacked twice.
            if not (os.path.isfile(file) and filecmp.cmp(file, self.reserve(path), shallow=False)):
                raise in_the_way(file)

    def _check_room(self, stale: set[str]) -> None:
        """Raise now for whatever would stop a move after the commit."""
        for folder in _folders(self._moves):
            mode = _mode(file := os.path.join(self.root, folder))
            if mode is None or folder in stale:
                continue
            if stat.S_ISLNK(mode):
                raise RuntimeError(f"{file} is a symlink, and nothing is saved through one.")
            if not stat.S_ISDIR(mode):
                raise NotADirectoryError(f"{file} is in the way of a nested tensordict.")
            if not os.access(file, os.W_OK):
                raise PermissionError(f"{file} is not writable.")
        for path in self._moves:
            mode = _mode(file := os.path.join(self.root, path))
            if mode is None:
                continue
            if stat.S_ISREG(mode):
                os.chmod(self.reserve(path), stat.S_IMODE(mode))
            elif stat.S_ISDIR(mode) and not _empties(self.root, path, stale):
                raise IsADirectoryError(f"The folder {file} is in the way of a file.")


def _dump(file: str, document: Any) -> None:
    with open(file, "w") as stream:
        stream.write(json.dumps(document))


def _mode(file: str) -> int | None:
    try:
        return os.lstat(file).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None


def _folders(paths: Iterable[str]) -> list[str]:
    """The folders that lead to these files, each after its parent."""
    found: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in found:
            found.add(path)
    return sorted(found)


def _empties(root: str, folder: str, stale: set[str]) -> bool:
    """Whether removing the stale files leaves none in a folder."""
    tree = os.walk(os.path.join(root, folder))
    files = (os.path.join(parent, name) for parent, _, names in tree for name in names)
    return all(os.path.relpath(file, root).replace(os.sep, "/") in stale for file in files)


def _apply(journal: Journal, trusted: bool, durable: bool = True) -> None:
    """Step 3. It can be repeated from any point."""
    root, staging, moves, stale = journal
    if durable:
        sync(root)
    links = tuple(f"{f}/" for f in _folders(stale) if os.path.islink(os.path.join(root, f)))
    stale = [path for path in stale if not path.startswith(links)]
    for path in stale:
        mode = _mode(file := os.path.join(root, path))
        if mode is not None and not stat.S_ISDIR(mode):
            os.unlink(file)
    for folder in sorted({*_folders(stale), *stale}, reverse=True):
        with contextlib.suppress(OSError):  # It stays if anything is left in it.
            os.rmdir(os.path.join(root, folder))
    for folder in _folders(moves):
        if not trusted and os.path.islink(os.path.join(root, folder)):
            raise RuntimeError(f"{os.path.join(root, folder)} is a symlink, so {staging} stays.")
        os.makedirs(os.path.join(root, folder), exist_ok=True)
    for path in sorted(moves, key=lambda path: path == META):
        staged, file = os.path.join(staging, moves[path]), os.path.join(root, path)
        if not os.path.exists(staged):
            continue
        if durable and path == META:
            for folder in ["", *_folders(inner for inner in moves if is_inside(inner))]:
                sync(os.path.join(root, folder))
        mode = _mode(file)
        if mode is not None and stat.S_ISDIR(mode):
            for folder, _, _ in os.walk(file, topdown=False):
                os.rmdir(folder)
        elif mode is not None and not path.endswith(META):
            # ext4 writes a file out to the disk before it lets it replace another.
            os.unlink(file)
        os.replace(staged, file)
    if durable:
        sync(root)
