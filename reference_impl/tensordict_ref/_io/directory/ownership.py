"""Tells the files of a saved tensordict, which a save may replace, from the user's own."""

from __future__ import annotations

import contextlib
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from ..files import MAX_METADATA_BYTES, PathLike, in_the_way, parse_json
from . import layout
from .folders import Folder
from .layout import META
from .reading import Reader

_OBJECT_FILES = (layout.OBJECT_PICKLE, layout.STACK_PICKLE, layout.CLASS_NOTE)


def saved_files(prefix: PathLike) -> list[str]:
    """The files that the save in a directory consists of."""
    return [path for path in _named(Reader(Folder(prefix)), "") if layout.is_inside(path)]


def holds_a_save(prefix: PathLike) -> bool:
    """Whether the `meta.json` of a directory is a tensordict's, sound or damaged."""
    source = Folder(prefix)
    return _is_damaged(source, "") or next(_named(Reader(source), ""), None) is not None


def foreign_files(prefix: PathLike, paths: Iterable[str]) -> Iterator[str]:
    """Those of these files, all of which exist, that no tensordict put there."""
    source = Folder(prefix)
    known: dict[str, tuple[set[str], bool]] = {}
    for path in paths:
        folder, name = _parted(path)
        if folder not in known:
            known[folder] = set(_named(Reader(source), folder, False)), _is_damaged(source, folder)
        named, is_damaged = known[folder]
        is_usual = name == META or name.endswith(layout.DATA) or name in _OBJECT_FILES
        if path not in named and not (is_damaged and is_usual):
            yield path


def check_replaceable_file(file: PathLike) -> None:
    """Raise unless `file` is missing, empty, an archive or a consolidated file."""
    if not os.path.exists(file) or os.path.isdir(file):
        return
    if not os.path.isfile(file):
        raise in_the_way(file)
    if os.path.getsize(file) and not _is_consolidated(file) and not _is_archive(file):
        raise in_the_way(file)


def _is_consolidated(file: PathLike) -> bool:
    with open(file, "rb") as stream:
        end = stream.seek(max(os.path.getsize(file) - 8, 0))
        length = int.from_bytes(stream.read(), "little")
        if length > min(end, MAX_METADATA_BYTES):
            return False
        stream.seek(end - length)
        return b'"cls_metadata"' in stream.read(length)


def _is_archive(file: PathLike) -> bool:
    try:
        with zipfile.ZipFile(file) as archive, archive.open(META) as entry:
            return layout.is_metadata(parse_json(file, entry.read(MAX_METADATA_BYTES)))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError, EOFError):
        # One that is cut short still starts with its metadata, uncompressed.
        with open(file, "rb") as stream:
            start = stream.read(1 << 20)
        return (
            start.startswith(b"PK")
            and start[30:].startswith(META.encode())
            and b"<class '" in start
        )


def _parted(path: str) -> tuple[str, str]:
    folder, slash, name = path.rpartition("/")
    return folder + slash, name


def _is_damaged(source: Folder, folder: str) -> bool:
    """Whether a `meta.json` is no longer JSON, and yet shows that it was a tensordict's."""
    try:
        content = source.read(folder + META)
    except (OSError, ValueError):
        return False
    with contextlib.suppress(ValueError):
        parse_json(META, content)
        return False
    if not content.strip(b"\0") or b"<class 'tensordict." in content:
        return True
    reader = Reader(source)
    if folder and folder in _below(reader, _parted(folder[:-1])[0]):
        return True
    # Metadata is one line that opens an object, and has tensors or further metadata beside it.
    return (
        content[:2] in (b"{", b'{"')
        and b"\n" not in content
        and any(
            name.endswith(layout.DATA) or reader.is_node(f"{folder}{name}/")
            for name in source.children(folder)
        )
    )


def _below(reader: Reader, folder: str) -> list[str]:
    """The folders of the nodes that the node in `folder` holds."""
    return [path for path in _contents(reader, folder) if path.endswith("/")]


def _named(reader: Reader, folder: str, deep: bool = True) -> Iterator[str]:
    for path in _contents(reader, folder):
        if not path.endswith("/"):
            yield path
        elif deep and layout.is_inside(path + META):
            yield from _named(reader, path)


def _contents(reader: Reader, folder: str) -> Iterator[str]:
    """The files and folders that one `meta.json` names, as far as it can be read."""
    with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
        document = reader.document(folder)
        if not layout.is_metadata(document):
            return
        yield folder + META
        if "shape" in document:
            extra = layout.extra_of(document)
            for key, record in reader.records(folder, document).items():
                is_plain = extra.get("robust_key") is False and not record.get("hashed")
                stem = folder + key if is_plain else reader.stem(folder, key, record, extra)
                yield from (stem + (suffix or "/") for suffix in layout.suffixes(record))
        elif "stack_dim" not in document:
            if "data" not in document:
                yield from (folder + layout.OBJECT_PICKLE, folder + layout.CLASS_NOTE)
            if "_is_non_tensor" not in document:
                yield folder + layout.FIELDS
        elif "data" not in document:
            count = reader.count_members(folder, document)
            names = filter(str.isdecimal, reader.source.children(folder))
            yield from (f"{folder}{name}/" for name in names if int(name) < count)
        elif isinstance(document["data"], str):
            yield folder + layout.STACK_PICKLE
