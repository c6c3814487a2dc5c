"""A zarr store in a local folder, which several processes may read, write and replace."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path as FilePath
from typing import Any

from ..._core.keys import Path
from ..files import DamagedFileError, naming
from . import zarr_files as files
from .arrays import LAYOUT
from .medium import Layout, Leaf, Rows, Sort, library
from .zarr_chunks import chunk_names
from .zarr_files import MEMBERS, METADATA, SAVE, Metadata
from .zarrs import Zarr, keeping_chunks


class ZarrFolder(Zarr):
    def __init__(
        self, folder: FilePath, writable: bool, options: dict[str, Any], allow_pickle: bool | None
    ) -> None:
        super(Zarr, self).__init__()
        self.folder, self.writable = folder, writable
        self.options, self.allow_pickle = options, allow_pickle
        self.where = f"the zarr store {str(folder)!r}"
        self._top = files.outermost(folder)
        self._opened: dict[Path, tuple[Metadata, Any]] = {}
        with files.locked(self._top, writing=False):
            root = self._locate(())[1]
            if root is None or root.is_array:
                raise FileNotFoundError(f"Cannot open {self.where}: it holds no zarr group.")
            self._save = self._current_save()

    @classmethod
    def at(
        cls, folder: FilePath, mode: str, options: dict[str, Any], trust: bool | None, new: Layout
    ) -> ZarrFolder:
        """Open a folder in one of h5py's modes. `new` is the layout of a root that is created."""
        exists = any((folder / name).exists() for name in METADATA)
        if exists and mode in ("w-", "x"):
            raise FileExistsError(f"The zarr store {str(folder)!r} exists.")
        if mode == "w" or not (exists or mode in ("r", "r+")):
            with saving(folder, new, options, mode):
                pass
        return cls(folder, mode != "r", options, trust)

    def close(self) -> None:
        self.closed = True

    def _current_save(self) -> str | None:
        root = files.metadata(self._top)
        return "none" if root is None else root.attributes.get(SAVE)

    @contextlib.contextmanager
    def holding(self, writing: bool) -> Iterator[None]:
        with files.locked(self._top, writing) as is_outermost:
            if is_outermost and self._current_save() != self._save:
                raise self.replaced()
            if writing and self.writable:
                files.finish(self._top)
            yield

    # Reading. The metadata is read at each access, so what other programs change is seen.

    def _locate(self, path: Path) -> tuple[FilePath, Metadata | None]:
        """The folder of an entry, and its metadata if there is such an entry."""
        folder, found = self._top, files.metadata(self._top)
        for name in (*self.folder.parts[len(self._top.parts) :], *map(self.name, path)):
            if found is None or found.is_array:
                return folder, None
            group, folder = found, files.member_folder(folder, found, name)
            found = files.metadata(folder)
            if found is None and name in group.attributes.get(MEMBERS, ()):
                raise DamagedFileError(
                    folder / "zarr.json",
                    "it is missing. If another program has removed that entry, remove the "
                    f"attribute {MEMBERS} from its group",
                )
            if found is not None and not files.is_entry(group, name, found):
                found = None
        return folder, found

    def find(self, path: Path) -> Any:
        with self.holding(writing=False):
            found = self._locate(path)[1]
            if found is None:
                return None
            known, item = self._opened.get(path, (None, None))
            if known is None or (known.content, known.folder) != (found.content, found.folder):
                item = _opened(found, self.writable)
                self._check_codecs(path, item)
                self._opened[path] = found, item
            return item

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        with self.holding(writing=False), self.decoding(path):
            folder, group = self._locate(path)
            if group is None:
                return {}
            names = {*os.listdir(folder), *os.listdir(group.folder)}
            keys = self.keys_of(names.union(group.attributes.get(MEMBERS, ())))
            return {key: sort for key in keys if (sort := self.describe((*path, key))) is not None}

    # Writing.

    def _drop_summary(self, path: Path) -> None:
        folder = self._locate(path)[0]
        for above in (folder, *folder.parents):
            if (group := files.metadata(above)) is None:
                break
            (above / ".zmetadata").unlink(missing_ok=True)
            if group.fields.get("consolidated_metadata"):
                files.annotate(above, {})
            if SAVE in group.attributes:
                break

    def save_layout(self, path: Path, layout: Layout) -> None:
        with self.holding(writing=True):
            super().save_layout(path, layout)

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Any) -> None:
        array = self.find(path)
        if rows is not None or len(chunk_names(array)) < 2:
            super().write(path, leaf, rows, block)
            return

        def build(new: FilePath) -> None:
            # One chunk after the other, a writer that dies would leave a mix.
            place, old = new / self.name(path[-1]), self._locate(path)[0]
            found = _copy_metadata(old, place)
            _opened(found, writable=True)[...] = block.numpy(force=True)

        self._exchange(path, build)

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        def build(new: FilePath) -> None:
            group = files.metadata(new)
            assert group is not None
            self._create(_opened(group, writable=True), records)

        self._exchange(path, build)

    def _exchange(self, path: Path, build: Callable[[FilePath], None]) -> None:
        """Put in the place of an entry what `build` creates in a draft of its group, or nothing."""
        with self.holding(writing=True), naming(self.folder):
            for depth in range(len(path)):
                folder = self._locate(path[:depth])[0]
                files.finish(folder)
            name = self.name(path[-1])
            old, exists = folder / name, self._locate(path)[1] is not None
            if not exists and (old.is_file() or files.metadata(old)):
                raise FileExistsError(f"{str(old)!r} is in the way, and no tensordict wrote it.")
            self._drop_summary(path[:-1])
            with files.drafting(folder, self._top) as new:
                listed = _copy_metadata(folder, new).attributes.get(MEMBERS)
                build(new)
                if listed is not None:
                    names = {*listed, name} if (new / name).exists() else set(listed) - {name}
                    files.annotate(new, {MEMBERS: sorted(names)})
                (new / name).mkdir(exist_ok=True)
                files.supersede(old, new / name, everything=True)
                files.commit(folder, new, synced=exists)
            self._opened.pop(path, None)


def _opened(found: Metadata, writable: bool) -> Any:
    zarr = library("zarr", "zarr")
    store = zarr.storage.LocalStore(found.folder, read_only=not writable)
    options = {"mode": "r+" if writable else "r", "zarr_format": found.fields["zarr_format"]}
    if found.is_array:
        return keeping_chunks(zarr.open_array(store, **options))
    return zarr.open_group(store, use_consolidated=False, **options)


def _copy_metadata(source: FilePath, target: FilePath) -> Metadata:
    target.mkdir(exist_ok=True)
    for name in METADATA:
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
    found = files.metadata(target)
    assert found is not None
    return found


@contextlib.contextmanager
def saving(
    folder: FilePath, layout: Layout, options: dict[str, Any], mode: str | None = None
) -> Iterator[Zarr]:
    """An empty store, which takes the place of the one in `folder` once the block has succeeded.

    Only the mode `w` replaces what other programs have stored there, and `a` replaces nothing.
    """
    library("zarr", "zarr")
    if folder.is_file():
        raise NotADirectoryError(f"{str(folder)!r} is a file, and a zarr store is a folder.")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with naming(folder), files.drafting(folder, top := files.outermost(folder)) as new:
            with files.locked(top, writing=False):
                _older(folder, mode)
            yield Zarr.open(new, "w-", options, True, layout)
            names = sorted(set(os.listdir(new)) - set(METADATA))
            files.annotate(new, {MEMBERS: names})
            with files.locked(top, writing=True):
                older = _older(folder, mode)
                if not (older and mode == "a"):
                    files.supersede(folder, new, everything=mode == "w", is_root=True)
                    files.commit(folder, new, synced=older is not None)
    except BaseException:
        if is_new:
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise


def _older(folder: FilePath, mode: str | None) -> Metadata | None:
    older = files.metadata(folder)
    if older is None or mode in ("w", "a") or (mode is None and LAYOUT in older.attributes):
        return older
    raise FileExistsError(
        f"{str(folder)!r} holds zarr data that this call must not replace: a save replaces only "
        "an earlier tensordict. Remove it, or choose another folder."
    )
