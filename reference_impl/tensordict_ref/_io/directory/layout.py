"""The directory format: the names of files, and the table of entries in `meta.json`.

Paths are relative to the top of a save, with `/` between their parts. A folder's path is empty or
ends with `/`.
"""

from __future__ import annotations

import hashlib
import json
import math
import re
import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

from ..files import check_metadata_size, parse_dtype

META = "meta.json"
DATA = ".memmap"
SHAPES = ".shape.memmap"
FIELDS = "_tensordict/"
OBJECT_PICKLE = "other.pickle"
STACK_PICKLE = "pickle.pkl"
CLASS_NOTE = "json_types.json"
STAGING = ".tensordict-"

FORMAT_VERSION = 1
# The field for what upstream's format cannot say. Upstream passes over it.
EXTRA = "_tensordict_ref"
EXTRA_VERSION = 1
# That of a folder with an entry which a reader of version 1 would take for another tensor.
LAST_EXTRA_VERSION = 2
MAX_FOLDER_DEPTH = 200

Record: TypeAlias = dict[str, Any]

_ALWAYS_RESERVED = ("shape", "device", "_type")
_RESERVED = (*_ALWAYS_RESERVED, "_class", "_names", "_format_version", EXTRA)
_ESCAPED = re.compile(r'[\x00-\x20\x7f"%*/:<>?\\|]')
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPECIAL = {"": "%", ".": "%2E", "..": "%2E%2E"}
_MAX_NAME_BYTES = 255


def encoded(key: str) -> str:
    """A key as the stem of a file name."""
    return _SPECIAL.get(key) or _ESCAPED.sub(lambda match: f"%{ord(match[0]):02X}", key)


def is_inside(path: str) -> bool:
    """Whether a relative path stays below the folder that it starts from."""
    if "\0" in path or (sys.platform == "win32" and ("\\" in path or ":" in path)):
        return False
    return all(part not in _SPECIAL for part in path.split("/"))


def stem(key: str, record: Record, robust: bool) -> str:
    if record.get("hashed"):
        return "%%" + hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:32]
    return encoded(key) if robust else key


def suffixes(record: Record) -> tuple[str, ...]:
    """What follows the stem in the names that an entry takes in its folder."""
    if "type" in record:
        return ("",)
    return (DATA, SHAPES) if record.get("is_nested") else (DATA,)


class Table:
    """The entries of one folder."""

    def __init__(self, robust: bool, records: Iterable[tuple[str, Record]] = ()) -> None:
        self.robust = robust
        self.records: dict[str, Record] = {}
        self._taken = {META}
        for key, record in records:
            self.add(key, record)

    def add(self, key: str, record: Record) -> str:
        """Enter a key, and return its stem: a hash, if the usual one is taken or too long."""
        if not all(map(self._is_free, self._names(key, record))):
            record["hashed"] = True
        self._taken.update(self._names(key, record))
        self.records[key] = record
        return stem(key, record, self.robust)

    def _names(self, key: str, record: Record) -> list[str]:
        names = [stem(key, record, self.robust) + suffix for suffix in suffixes(record)]
        # Elsewhere, file systems mostly ignore case.
        return names if sys.platform == "linux" else [name.casefold() for name in names]

    def _is_free(self, name: str) -> bool:
        if name in self._taken or name.startswith(STAGING) or _SURROGATE.search(name):
            return False
        return len(name.encode()) <= _MAX_NAME_BYTES

    def document(self, header: Record) -> Record:
        """The content of `meta.json`, given its fields that are not entries."""
        shown, aside = {}, []
        for position, (key, record) in enumerate(self.records.items()):
            if key in _RESERVED or record.get("hashed") or _is_misread(record):
                aside.append([position, key, record])
            else:
                shown[key] = record
        batched = bool(header["shape"])
        sizes = {key: row_bytes(r, batched) for key, r in self.records.items() if "dtype" in r}
        is_later = any(map(_is_misread, self.records.values()))
        version = LAST_EXTRA_VERSION if is_later else EXTRA_VERSION
        extra = {"version": version, "robust_key": self.robust, "row_bytes": sizes}
        return {**shown, **header, EXTRA: extra | ({"entries": aside} if aside else {})}


def _is_misread(record: Record) -> bool:
    """Whether the usual fields of a record describe another tensor than the entry."""
    return "unbatched" in record or record.get("jagged_dim", 1) != 1


def row_bytes(record: Record, batched: bool) -> int:
    """A figure that tells when a shape or a dtype is damaged, and that appending rows keeps."""
    return parse_dtype(record["dtype"]).itemsize * math.prod(record["shape"][int(batched) :])


def is_metadata(document: Record) -> bool:
    """Whether a `meta.json` is a tensordict's. Other programs use that name too."""
    name = document.get("_type")
    return isinstance(name, str) and name.startswith("<class '")


def extra_of(document: Record) -> Record:
    """Our field of a `meta.json`, which is empty if another library wrote it."""
    extra = document.get(EXTRA)
    if not isinstance(extra, dict) or "version" not in extra:
        return {}
    check_version(extra["version"], LAST_EXTRA_VERSION)
    return extra


def check_version(found: Any, known: int) -> None:
    if type(found) is not int or found > known:
        raise ValueError(f"it has the format version {found!r}, and the last one known is {known}")


def split(document: Record) -> tuple[dict[str, Record], Record]:
    """The entries of a `meta.json` in order, and its other fields."""
    extra = extra_of(document)
    entries, header = [], {}
    for key, value in document.items():
        if key == EXTRA and extra:
            continue
        # Upstream lets an entry displace the optional fields.
        if isinstance(value, dict) and key not in _ALWAYS_RESERVED:
            entries.append((key, value))
        elif key in _RESERVED or not extra:
            header[key] = value
        else:
            raise ValueError(f"{key!r} is neither an entry nor a field of the format")
    for position, key, record in extra.get("entries", ()):
        entries.insert(position, (key, record))
    return dict(entries), header


def serialized(path: str, document: Record) -> bytes:
    content = json.dumps(document).encode()
    check_metadata_size(path, len(content))
    return content
