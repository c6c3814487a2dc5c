"""A zarr store as a medium. For one in a local folder, `zarr_folder.py` builds on this."""

from __future__ import annotations

import contextlib
import json
import math
import re
import uuid
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._core.keys import Path
from ..objects import is_json, unpickled
from . import zarr_chunks as chunks
from .arrays import (
    LAYOUT,
    STACK,
    Arrays,
    Column,
    Encoded,
    flat,
    is_text,
    losslessly,
    nested,
    positions_of,
    stack_shape,
)
from .medium import Boxed, Layout, Leaf, Rows, Sort, key_of, library, serialized
from .zarr_files import MEMBERS, SAVE

OBJECT = "__tensordict_non_tensor__"
# JSON rows are padded with spaces to this many bytes, so that each has a known place.
ROW_BYTES = "__tensordict_row_bytes__"
_MAX_PADDING = 16 << 20  # Bytes, unless the column is so large that eight times its size is more.
_CHUNK_BYTES = 256 << 10  # For chunks that must be decoded whole.
_CHUNK_STRINGS = 256
_MAX_NAME = 255


class Zarr(Arrays):
    reserved = re.compile(r"[/\\]|^\.+$|^(zarr\.json|\.z(array|group|attrs|metadata))$")

    def __init__(self, root: Any, options: dict[str, Any], allow_pickle: bool | None) -> None:
        super().__init__()
        self.root, self.options, self.allow_pickle = root, options, allow_pickle
        self.where = f"the zarr store {str(root.store_path).removeprefix('file://')!r}"
        self.writable = not root.read_only
        # Each look-up parses a file, so the members of a group are read once.
        self._members: dict[Path, dict[str, Any]] = {}
        self._may_have_summary = True

    @classmethod
    def open(
        cls, store: Any, mode: str, options: dict[str, Any], allow_pickle: bool | None, new: Layout
    ) -> Zarr:
        """`new` is the layout of the root, for a mode that creates it."""
        zarr = library("zarr", "zarr")
        creates = mode in ("w", "w-", "x")
        try:
            root = zarr.open_group(
                store,
                mode="w-" if mode == "x" else mode,
                use_consolidated=False,
                attributes={LAYOUT: new.as_json(), SAVE: uuid.uuid4().hex} if creates else None,
            )
        except (ValueError, TypeError, KeyError) as error:
            kind = type(error) if isinstance(error, OSError) else ValueError
            raise kind(f"Cannot open the zarr store {str(store)!r}: {error}") from error
        self = cls(root, options, allow_pickle)
        if creates:
            self._members[()], self._may_have_summary = {}, False
        return self

    @contextlib.contextmanager
    def holding(self, writing: bool) -> Iterator[None]:
        """Such a store has no locks. A writer only makes sure that it still has the same save."""
        if writing and not self.closed:
            zarr = library("zarr", "zarr")
            now = zarr.Group.open(self.root.store_path, self.root.metadata.zarr_format)
            if now.attrs.get(SAVE) != self.root.attrs.get(SAVE):
                raise self.replaced()
        yield

    def close(self) -> None:
        if not self.closed:
            super().close()
            self.root.store.close()

    def _members_of(self, path: Path) -> dict[str, Any]:
        if path not in self._members:
            group = self.find(path)
            if group is None or hasattr(group, "dtype"):
                return {}
            found = {key_of(name): keeping_chunks(item) for name, item in group.members()}
            for key, item in found.items():
                self._check_codecs((*path, key), item)
            self._members[path] = found
        return self._members[path]

    def _check_codecs(self, path: Path, item: Any) -> None:
        """zarr itself unpickles the chunks of an array whose metadata names that codec."""
        if not self.allow_pickle and hasattr(item, "dtype"):
            fields = item.metadata.to_dict()
            if "pickle" in repr([fields.get(k) for k in ("filters", "compressor", "codecs")]):
                raise ValueError(
                    f"{self.place(path)} names the pickle codec, which can run any code. "
                    "Pass allow_pickle=True if you trust the store."
                )

    def find(self, path: Path) -> Any:
        return self._members_of(path[:-1]).get(path[-1]) if path else self.root

    def describe(self, path: Path) -> Leaf | Sort | None:
        with self.decoding(path):
            return self.sort_of(self.find(path))

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        with self.decoding(path):
            members = self._members_of(path)
        return {key: self.sort_of(members[key]) or Sort.GROUP for key in sorted(members)}

    def holds_objects(self, array: Any) -> bool:
        return OBJECT in array.attrs or STACK in array.attrs

    def save_layout(self, path: Path, layout: Layout) -> None:
        group = self.find(path)
        if group.attrs.get(LAYOUT) != layout.as_json():
            self._drop_summary(path)
            group.attrs[LAYOUT] = layout.as_json()

    def _drop_summary(self, path: Path) -> None:
        """Other readers trust consolidated metadata, which a change would leave out of date."""
        if self._may_have_summary:
            self._may_have_summary = False
            if self.root.metadata.consolidated_metadata is None:
                self.root.update_attributes({})

    def read_rows(self, array: Any, rows: Rows) -> Any:
        if file := chunks.only_chunk(array):
            return chunks.read_rows(file, array, slice(0, array.shape[0]) if rows is None else rows)
        chunks.check_chunks(array, rows)
        return super().read_rows(array, rows)

    def _write_rows(self, path: Path, rows: Rows, block: Any) -> None:
        array, file = self.find(path), None
        if rows is not None:
            with self.decoding(path):
                if not (file := chunks.only_chunk(array)):
                    chunks.check_chunks(array, rows)
        if file and rows is not None:
            chunks.write_rows(file, rows, block)
        else:
            array[... if rows is None else rows] = block

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Any) -> None:
        if block.numel():
            self._write_rows(path, rows, block.numpy(force=True))

    # Non-tensor data.

    def read_object(self, path: Path) -> Boxed:
        with self.decoding(path):
            array = self.find(path)
            shape, data = stack_shape(array), self.read_rows(array, None)
            if OBJECT not in array.attrs:
                return Boxed(data, foreign=True) if shape is None else Boxed(data.tolist(), shape)
            encoding = array.attrs[OBJECT]["encoding"]
            if encoding == "json":
                return Boxed(json.loads(data.tobytes()), shape)
            if encoding != "pickle":
                raise ValueError(f"the encoding {encoding!r} is unknown")
        return Boxed(unpickled(self.place(path), data.tobytes(), self.allow_pickle), shape)

    def encode_object(self, boxed: Boxed) -> tuple[Any, dict[str, Any]]:
        value, shape, _ = boxed
        if shape is None and type(value) is np.ndarray and value.dtype.kind in "TUS" and value.ndim:
            return value, {}  # As another tool's strings are read.
        if shape and 0 not in shape:
            if all(map(is_text, cells := flat(value, len(shape)))):
                return np.array(cells, "T").reshape(shape), {}
            if is_json(value):
                rows = [json.dumps(row).encode() for row in value]
                width = 1 << max(map(len, rows)).bit_length()
                if len(rows) * width <= max(8 * sum(map(len, rows)), _MAX_PADDING):
                    content = b"[" + b",".join(row.ljust(width - 1) for row in rows) + b"]"
                    attributes = {OBJECT: {"encoding": "json"}, ROW_BYTES: width}
                    return np.frombuffer(content, np.uint8), attributes
        encoding, content = serialized(value)
        return np.frombuffer(content, np.uint8), {OBJECT: {"encoding": encoding}}

    def column(self, path: Path) -> Column | None:
        with self.decoding(path):
            array = self.find(path)
            shape = stack_shape(array)
            if OBJECT not in array.attrs:
                return Column(array.shape, shape is None) if shape in (None, array.shape) else None
            width = array.attrs.get(ROW_BYTES)
            return Column(shape) if shape and width and array.size == shape[0] * width + 1 else None

    def read_cells(self, path: Path, rows: Rows) -> Any:
        with self.decoding(path):
            array = self.find(path)
            if OBJECT not in array.attrs:
                data = self.read_rows(array, rows)
                return data.tolist() if STACK in array.attrs else data
            return [json.loads(self.read_rows(array, at).tobytes()) for at in _slots(array, rows)]

    def write_cells(self, path: Path, rows: Rows, cells: list[Any], shape: tuple[int, ...]) -> bool:
        array = self.find(path)
        if OBJECT in array.attrs:
            if not is_json(cells):
                return False
            width = array.attrs[ROW_BYTES] - 1
            texts = [json.dumps(row).encode().ljust(width) for row in nested(cells, shape)]
            if any(len(text) > width for text in texts):
                return False
            for slot, text in zip(_slots(array, rows), texts):
                self._write_rows(path, slot, np.frombuffer(text, np.uint8))
            return True
        data = _fitted(cells, array.dtype)
        if data is None:
            return False
        if data.dtype.kind in "US" and data.dtype.itemsize > array.dtype.itemsize:
            self._widen(path, rows, data.reshape(shape))
        else:
            self._write_rows(path, rows, data.astype(array.dtype).reshape(shape))
        return True

    def _widen(self, path: Path, rows: Rows, data: Any) -> None:
        """Write strings that are longer than the column's fixed width."""
        array = self.find(path)
        whole = self.read_rows(array, None).astype(data.dtype)
        whole[... if rows is None else rows] = data
        options = {name: getattr(array, name) for name in ("chunks", "shards", "compressors")}
        options["dimension_names"] = getattr(array.metadata, "dimension_names", None)
        self.replace(path, [(path, Encoded(whole, dict(array.attrs), options=options))])

    # Creating entries.

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        self._drop_summary(path[:-1])
        group, name = self.find(path[:-1]), self.name(path[-1])
        members = self._members_of(path[:-1])
        if members.pop(path[-1], None) is not None:
            del group[name]
            self._members = {p: m for p, m in self._members.items() if p[: len(path)] != path}
        if records:
            members[path[-1]] = self._create(group, records)
        if MEMBERS in group.attrs:
            group.attrs[MEMBERS] = sorted(map(self.name, members))

    def _create(self, parent: Any, records: list[tuple[Path, Any]]) -> Any:
        """Create an entry and all below it in `parent`, and return its array or group."""
        below: dict[Path, list[str]] = {}
        for path, _ in records:
            below.setdefault(path[:-1], []).append(self.name(path[-1]))
        made = {path[:-1]: parent for path, _ in records[:1]}
        for path, record in records:
            group, name = made[path[:-1]], self.name(path[-1])
            if len(name.encode()) > _MAX_NAME and chunks.folder_of(group):
                raise ValueError(f"Cannot write {self.place(path)}: no file has so long a name.")
            if isinstance(record, Layout):
                listed = {MEMBERS: below.get(path, [])} if group.metadata.zarr_format > 2 else {}
                made[path] = group.create_group(
                    name, attributes={LAYOUT: record.as_json(), **listed}
                )
            else:
                made[path] = self._create_array(group, name, record)
        return made[records[0][0]] if records else None

    def _create_array(self, group: Any, name: str, record: Encoded) -> Any:
        data, attributes = record.data, record.attributes
        options = record.options or self._arguments(record)
        # Outside a folder zeros take no room only as long as their chunks are left out.
        is_absent = record.is_blank and not (chunks.folder_of(group) or options.get("fill_value"))
        if not (is_absent or record.options):
            options = {"fill_value": chunks.rare_value(data.dtype)} | options
            attributes = attributes | {chunks.COMPLETE: list(data.shape)}
        with warnings.catch_warnings():
            # Strings of a fixed width come from a store that has them already.
            warnings.filterwarnings("ignore", "The data type .* does not have a Zarr V3")
            fixed = {"shape": data.shape, "dtype": data.dtype, "attributes": attributes}
            array = keeping_chunks(group.create_array(name, **options | fixed))
        if record.is_blank and chunks.is_plain(array):
            chunks.allocate(array)
        elif data.size and not is_absent:
            array[...] = data
        return array

    def _arguments(self, record: Encoded) -> dict[str, Any]:
        data, given = record.data, self.options if record.is_tensor else {}
        whole = tuple(max(size, 1) for size in data.shape)
        options: dict[str, Any] = {"chunks": whole, "compressors": None}
        if data.dtype.kind == "T":
            size = int(np.strings.str_len(data).sum()) + 1
            count = min(_CHUNK_STRINGS // math.prod(whole[1:]), _CHUNK_BYTES * len(data) // size)
            options["chunks"] = max(min(count, len(data)), 1)
        elif whole and (given.get("compressors") or given.get("filters")) and "shards" not in given:
            count = _CHUNK_BYTES // (math.prod(whole[1:]) * data.itemsize)
            options["chunks"] = max(min(count, len(data)), 1)
        options |= given
        for name in ("chunks", "shards"):
            if isinstance(sizes := options.get(name), (int, tuple, list)):
                leading = (sizes,) if isinstance(sizes, int) else tuple(sizes)
                options[name] = leading[: len(whole)] + whole[len(leading) :]
        return options


def keeping_chunks(item: Any) -> Any:
    """The same array or group. An array no longer deletes a chunk that has only its fill value."""
    if not hasattr(item, "dtype"):
        return item
    zarr = library("zarr", "zarr")
    return zarr.Array(zarr.AsyncArray(item.metadata, item.store_path, {"write_empty_chunks": True}))


def _slots(array: Any, rows: Rows) -> list[slice]:
    """Where in padded JSON these rows lie, without the brackets and commas between them."""
    width = array.attrs[ROW_BYTES]
    numbers = range(array.size // width) if rows is None else positions_of(rows).tolist()
    return [slice(number * width + 1, (number + 1) * width) for number in numbers]


def _fitted(cells: list[Any], dtype: np.dtype[Any]) -> Any:
    """The cells as an array of the same kind as `dtype`, or None if one cannot be such."""
    if dtype.kind in "TU":
        fits = all(map(is_text, cells))
        return np.array(cells, dtype.kind) if fits else None
    if dtype.kind not in "SO":
        return losslessly(cells, dtype)
    cells = [cell.encode() if is_text(cell) else cell for cell in cells]
    fits = all(isinstance(cell, bytes) and not cell.endswith(b"\0") for cell in cells)
    return np.array(cells, dtype.kind) if fits else None
