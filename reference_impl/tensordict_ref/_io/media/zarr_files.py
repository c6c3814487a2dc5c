"""The files of a zarr store in a folder: reading their metadata, and replacing them in one step.

New members of a group are written to a draft, a hidden folder in the group. One rename then
replaces the group's `zarr.json` with a pointer to the draft, and the members move into place. If
the writer dies before they all have, readers follow the pointer and the next writer finishes.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import json
import os
import re
import shutil
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..files import DamagedFileError, parse_json
from .arrays import LAYOUT

if sys.platform != "win32":
    import fcntl

SAVE = "__tensordict_save__"  # Marks the root of a store, and differs for each save.
MEMBERS = "__tensordict_members__"  # The names that a tensordict has put into a group.
OTHERS = "__tensordict_others__"  # Arrays and groups in its folder that are no entries.
METADATA = ("zarr.json", ".zarray", ".zgroup", ".zattrs", ".zmetadata")
_POINTER = "unfinished_tensordict_save"
_DRAFT = re.compile(r"\.tensordict-zarr-[0-9a-f]{32}")
_held = threading.local()


class Metadata(NamedTuple):
    """What the metadata files of an array or a group say."""

    content: bytes
    fields: dict[str, Any]
    folder: Path  # Where they lie. For a group whose save is unfinished, that is in the draft.

    @property
    def attributes(self) -> dict[str, Any]:
        return self.fields.get("attributes") or {}

    @property
    def is_array(self) -> bool:
        return "shape" in self.fields


def metadata(folder: Path) -> Metadata | None:
    """The metadata of the array or group in `folder`, if there is one."""
    if (content := _content(folder, "zarr.json")) is not None:
        fields = _parsed(f"{folder}/zarr.json", content)
        if fields.get("node_type") != _POINTER:
            return Metadata(content, fields, folder)
        draft = str(fields.get("draft"))
        if not _DRAFT.fullmatch(draft) or not (found := metadata(folder / draft / "new")):
            raise DamagedFileError(folder / "zarr.json", "the save that it points to is missing")
        return found
    for name in (".zarray", ".zgroup"):
        if (content := _content(folder, name)) is not None:
            more = _content(folder, ".zattrs") or b"{}"
            attributes = {"attributes": _parsed(f"{folder}/.zattrs", more)}
            fields = _parsed(f"{folder}/{name}", content) | attributes
            return Metadata(content + more, fields, folder)
    return None


_parsed = functools.lru_cache(maxsize=256)(parse_json)


def _content(folder: Path, name: str) -> bytes | None:
    file = f"{folder}/{name}"
    try:
        status = os.stat(file)
        # Time stamps are coarse, so they tell versions of a file apart only once it has some age.
        if status.st_size > 4096 and time.time() - status.st_ctime > 2:
            return _remembered(file, status.st_ino, status.st_ctime_ns)
        return _remembered.__wrapped__(file)
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG):
            raise
        return None


@functools.lru_cache(maxsize=32)
def _remembered(file: str, *version: int) -> bytes:
    """A group's metadata grows with its members, and is needed at each access to one."""
    with open(file, "rb", buffering=0) as stream:
        return stream.read()


def member_folder(folder: Path, group: Metadata, name: str) -> Path:
    """Where a member of the group in `folder` lies."""
    if group.folder != folder and (group.folder / name).exists():
        return group.folder / name
    return folder / name


def is_entry(group: Metadata, name: str, member: Metadata) -> bool:
    """Whether a member belongs to the tensordict, and is not just kept in its folder."""
    if SAVE in member.attributes:
        return name in group.attributes.get(MEMBERS, ())
    return name not in group.attributes.get(OTHERS, ())


def outermost(folder: Path) -> Path:
    """The root of the saved tensordict that `folder` is a part of."""
    with contextlib.suppress(OSError, DamagedFileError):
        while (own := metadata(folder)) and SAVE not in own.attributes and folder.name:
            above = metadata(folder.parent)
            if not (above and LAYOUT in above.attributes and is_entry(above, folder.name, own)):
                break
            folder = folder.parent
    return folder


def annotate(folder: Path, attributes: dict[str, Any]) -> None:
    """Set attributes of the group in `folder`, which has zarr's format 3."""
    group = metadata(folder)
    assert group is not None
    fields = group.fields | {"attributes": group.attributes | attributes}
    fields.pop("consolidated_metadata", None)
    partial = group.folder / f"zarr.{uuid.uuid4().hex}.partial"
    try:
        partial.write_text(json.dumps(fields))
        partial.replace(group.folder / "zarr.json")
    finally:
        partial.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(folder: Path, writing: bool) -> Iterator[bool]:
    """Keep others from writing and, for a writer, from reading. Gives whether the lock is new."""
    held = vars(_held).setdefault(str(os.getpid()), {})
    outer = held.get(folder)
    if sys.platform == "win32" or (outer is not None and (outer[1] or not writing)):
        yield outer is None
        return
    descriptor = os.open(folder, os.O_RDONLY) if outer is None else outer[0]
    try:
        _lock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
        held[folder] = descriptor, writing
        yield True
    finally:
        if outer is None:
            held.pop(folder, None)
            _lock(descriptor, fcntl.LOCK_UN)  # A process that was forked meanwhile has a copy.
            os.close(descriptor)


def _lock(descriptor: int, operation: int) -> bool:
    try:
        fcntl.flock(descriptor, operation)
    except OSError:  # Someone holds it, or the file system has no such locks.
        return False
    return True


@contextlib.contextmanager
def drafting(folder: Path, top: Path) -> Iterator[Path]:
    """An empty folder for `commit`. Its lock tells a draft in use from that of a dead writer."""
    draft = folder / f".tensordict-zarr-{uuid.uuid4().hex}"
    with contextlib.ExitStack() as stack:
        with locked(top, writing=True):
            finish(folder)
            _sweep(folder)
            stack.callback(_discard, draft)
            (draft / "new").mkdir(parents=True)
            stack.enter_context(locked(draft, writing=True))
        yield draft / "new"


def _discard(draft: Path) -> None:
    if draft.name.encode() not in (_content(draft.parent, "zarr.json") or b""):
        shutil.rmtree(draft, ignore_errors=True)


def _sweep(folder: Path) -> None:
    for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
        with contextlib.suppress(OSError), _opened(folder / name) as descriptor:
            if _lock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB):
                _discard(folder / name)


def commit(folder: Path, new: Path, synced: bool) -> None:
    """Let the metadata and the members in `new` take the place of those in `folder`."""
    pointer = new.parent / "pointer"
    fields = {"zarr_format": 3, "node_type": _POINTER, "draft": new.parent.name}
    pointer.write_text(json.dumps(fields))
    if synced:
        for parent, _, names in os.walk(new.parent, topdown=False):
            for item in [*(Path(parent, name) for name in names), Path(parent)]:
                _sync(item)
    pointer.replace(folder / "zarr.json")
    if synced:
        _sync(folder)
    finish(folder, synced)


def finish(folder: Path, synced: bool = True) -> None:
    """Move the members of a committed draft into place. It can be stopped and run again."""
    group = metadata(folder)
    if group is None or group.folder == folder:
        return
    new = group.folder
    for name in set(os.listdir(new)) - set(METADATA):
        _remove(folder / name)
        if os.listdir(new / name):  # An empty folder stands for a member that goes.
            (new / name).rename(folder / name)
    if synced:
        _sync(folder)
    if (new / "zarr.json").exists():
        for name in METADATA[1:]:
            (folder / name).unlink(missing_ok=True)
        (new / "zarr.json").replace(folder / "zarr.json")
    else:
        (folder / "zarr.json").unlink()
    if synced:
        _sync(folder)
    shutil.rmtree(new.parent)


def supersede(old: Path, new: Path, everything: bool, is_root: bool = False) -> None:
    """Prepare `new` to replace `old`, so that what no tensordict has put there survives.

    With `everything`, all that loads as an entry goes. Other files of a root stay where they are,
    and those further down are linked into `new`.
    """
    if old.is_symlink() or not old.is_dir():
        return
    try:
        finish(old)
        group = metadata(old)
    except DamagedFileError:
        group = Metadata(b"", {"shape": None}, old)
    others = []
    for name in sorted(os.listdir(old)):
        item, place = old / name, new / name
        if _DRAFT.fullmatch(name) or (group is not None and _is_own_file(group, name)):
            continue
        if group is not None and _goes(group, item, everything, place.exists()):
            place.mkdir(parents=True, exist_ok=True)
            supersede(item, place, everything)
            if not is_root and not os.listdir(place):
                place.rmdir()
        elif place.exists():
            if _is_zarr(item) or item.is_symlink() or not (item.is_dir() and place.is_dir()):
                raise FileExistsError(f"{str(item)!r} is in the way, and no tensordict wrote it.")
            supersede(item, place, everything)
        else:
            others += [name] if _is_zarr(item) else []
            if not is_root:
                _link(item, place)
    if others and (new / "zarr.json").exists():
        annotate(new, {OTHERS: others})


def _goes(group: Metadata, item: Path, everything: bool, is_replaced: bool) -> bool:
    listed = group.attributes.get(MEMBERS)
    if listed is not None and item.name in listed:
        return True
    try:
        member = metadata(item)
    except DamagedFileError:
        return listed is None
    if member is None or group.is_array or not is_entry(group, item.name, member):
        return False
    # Upstream and the first release list no members, and leave no mark on the root of a store.
    is_store = item.suffix == ".zarr" or member.fields.get("consolidated_metadata")
    like_ours = member.is_array or (LAYOUT in member.attributes and (is_replaced or not is_store))
    return everything or (like_ours and (listed is None or is_replaced))


def _is_own_file(node: Metadata, name: str) -> bool:
    if name in METADATA or re.fullmatch(r".*\.[0-9a-f]{32}\.partial", name):
        return True
    encoding = node.fields.get("chunk_key_encoding") or {}
    is_numbered = node.fields.get("zarr_format") == 2 or encoding.get("name") == "v2"
    return node.is_array and bool(re.fullmatch(r"\d[\d.]*" if is_numbered else r"c[\d.]*", name))


def _is_zarr(item: Path) -> bool:
    return any((item / name).is_file() for name in METADATA)


def _link(item: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    if item.is_dir() and not item.is_symlink():
        place.mkdir()
        for below in item.iterdir():
            _link(below, place / below.name)
        return
    try:
        os.link(item, place, follow_symlinks=False)
    except OSError:  # Not every file system has hard links.
        shutil.copy2(item, place, follow_symlinks=False)


def _remove(item: Path) -> None:
    if item.is_dir() and not item.is_symlink():
        shutil.rmtree(item)
    else:
        item.unlink(missing_ok=True)


def _sync(item: Path) -> None:
    if sys.platform != "win32" and not item.is_symlink() and (item.is_file() or item.is_dir()):
        with _opened(item) as descriptor:
            os.fsync(descriptor)


@contextlib.contextmanager
def _opened(item: Path) -> Iterator[int]:
    descriptor = os.open(item, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
