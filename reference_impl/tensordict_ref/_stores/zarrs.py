"""A zarr store as a medium."""

from __future__ import annotations

import json
import os
import re
from typing import Any

import numpy as np

from .._core.keys import Path
from .._storage.objects import unpickled
from .arrays import LAYOUT, STACK, Arrays, Encoded, stack_shape
from .medium import Boxed, Layout, Leaf, Rows, Sort, key_of, library, serialized

OBJECT = "__tensordict_non_tensor__"
METADATA = ("zarr.json", ".zarray", ".zgroup", ".zattrs", ".zmetadata")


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
        if isinstance(store, (str, os.PathLike)) and "://" not in os.fspath(store):
            store = os.path.abspath(store)  # zarr opens its files anew at each access.
        creates = mode in ("w", "w-", "x")
        try:
            root = zarr.open_group(
                store,
                mode="w-" if mode == "x" else mode,
                use_consolidated=False,
                attributes={LAYOUT: new.as_json()} if creates else None,
            )
        except (ValueError, TypeError, KeyError) as error:
            kind = type(error) if isinstance(error, OSError) else ValueError
            raise kind(f"Cannot open the zarr store {str(store)!r}: {error}") from error
        self = cls(root, options, allow_pickle)
        if creates:
            self._members[()], self._may_have_summary = {}, False
        return self

    def close(self) -> None:
        if not self.closed:
            super().close()
            self.root.store.close()

    def _members_of(self, path: Path) -> dict[str, Any]:
        if path not in self._members:
            group = self.find(path)
            if group is None or hasattr(group, "dtype"):
                return {}
            found = {key_of(name): item for name, item in group.members()}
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
            self._drop_summary()
            group.attrs[LAYOUT] = layout.as_json()

    def _drop_summary(self) -> None:
        """Other readers trust consolidated metadata, which a change would leave out of date."""
        if self._may_have_summary:
            self._may_have_summary = False
            if self.root.metadata.consolidated_metadata is None:
                self.root.update_attributes({})

    def read_object(self, path: Path) -> Boxed:
        with self.decoding(path):
            array = self.find(path)
            shape, data = stack_shape(array), array[...]
            if OBJECT not in array.attrs:
                return Boxed(data, foreign=True) if shape is None else Boxed(data.tolist(), shape)
            encoding = array.attrs[OBJECT]["encoding"]
            if encoding == "json":
                return Boxed(json.loads(data.tobytes()), shape)
            if encoding != "pickle":
                raise ValueError(f"the encoding {encoding!r} is unknown")
        return Boxed(unpickled(self.place(path), data.tobytes(), self.allow_pickle), shape)

    def encode_object(self, boxed: Boxed) -> tuple[Any, dict[str, Any]]:
        encoding, content = serialized(boxed.value)
        return np.frombuffer(content, np.uint8), {OBJECT: {"encoding": encoding}}

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Any) -> None:
        if block.numel():
            super().write(path, leaf, rows, block)

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        self._drop_summary()
        if self._members_of(path[:-1]).pop(path[-1], None) is not None:
            del self.find(path[:-1])[self.name(path[-1])]
            self._members = {p: m for p, m in self._members.items() if p[: len(path)] != path}
        for below, record in records:
            group, name = self.find(below[:-1]), self.name(below[-1])
            members = self._members_of(below[:-1])
            if isinstance(record, Layout):
                item = group.create_group(name, attributes={LAYOUT: record.as_json()})
                members[below[-1]], self._members[below] = item, {}
            else:
                members[below[-1]] = item = group.create_array(name, **self._arguments(record))
                if record.data.size and not (record.is_blank and not item.fill_value):
                    item[...] = record.data

    def _arguments(self, record: Encoded) -> dict[str, Any]:
        shape = record.data.shape
        whole = tuple(max(size, 1) for size in shape)
        options = {"chunks": whole, "compressors": None}
        options |= self.options if record.is_tensor else {}
        for name in ("chunks", "shards"):
            if isinstance(sizes := options.get(name), (int, tuple, list)):
                leading = (sizes,) if isinstance(sizes, int) else tuple(sizes)
                options[name] = leading[: len(shape)] + whole[len(leading) :]
        fixed = {"shape": shape, "dtype": record.data.dtype, "attributes": record.attributes}
        return options | fixed
