"""From the files of a save to a tensordict. No file is trusted, and none is changed."""

from __future__ import annotations

import contextlib
import errno
import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.dims import Names, as_names
from ..._core.jagged import Rows
from ..._core.leaves import is_tensorclass
from ..._core.values import as_object, starts_with
from ..classes import find_class, unknown_class
from ..files import DamagedFileError, parse_dtype, parse_json
from ..objects import from_json, noted_class, unpickled
from . import layout
from .folders import Source
from .layout import EXTRA, META, Record, extra_of
from .mappings import Shape, check_length, count_bytes
from .seals import seal

_NO_BATCH = Size()


class Reader:
    """Reads the nodes of one save."""

    def __init__(
        self,
        source: Source,
        robust: bool = True,
        allow_pickle: bool | None = None,
        device: torch.device | None = None,
        hollow: bool = False,
    ) -> None:
        self.source = source
        self.robust = robust
        self.allow_pickle = allow_pickle
        self.device = device or torch.device("cpu")
        self.hollow = hollow  # Whether to make tensors without reading their files.
        self.nodes: dict[str, Any] = {}  # By folder.

    @contextlib.contextmanager
    def blaming(self, folder: str) -> Iterator[None]:
        """Report a value of the wrong type or form as damage to the folder's metadata."""
        try:
            yield
        except DamagedFileError:
            raise
        except (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError) as e:
            fault = f"it lacks the field {e}" if isinstance(e, KeyError) else str(e).rstrip(".")
            raise DamagedFileError(self.source.name(folder + META), fault) from e
        except RecursionError:
            raise DamagedFileError(self.source.name(folder + META), "it nests too deep") from None

    def document(self, folder: str) -> Record:
        file = self.source.name(folder + META)
        if folder.count("/") > layout.MAX_FOLDER_DEPTH:
            raise DamagedFileError(file, f"folders nest at most {layout.MAX_FOLDER_DEPTH} deep")
        return parse_json(file, self.source.read(folder + META))

    def is_node(self, folder: str) -> bool:
        """Whether a folder has a tensordict's metadata."""
        try:
            return layout.is_metadata(self.document(folder))
        except (OSError, ValueError):
            return False

    def records(self, folder: str, document: Record) -> dict[str, Record]:
        """The entries of a folder. Upstream's release 0.3 lists only the tensors."""
        records = layout.split(document)[0]
        is_later = "_format_version" in document or EXTRA in document
        if is_later or any("type" in r or "is_nested" in r for r in records.values()):
            return records
        for name in sorted(set(self.source.children(folder)) - records.keys()):
            if self.source.has(f"{folder}{name}/{META}"):
                below = self.document(f"{folder}{name}/")
                if layout.is_metadata(below):
                    records[name] = {"type": below["_type"].rpartition(".")[2].rstrip("'>")}
        return records

    def row_forms(self, folder: str) -> dict[str, tuple[str, list[int]]]:
        """The dtype and the shape of a row for each tensor file of a folder, if that is known."""
        try:
            document = self.document(folder)
            extra = extra_of(document)
            return {
                self.stem(folder, key, r, extra) + layout.DATA: (r["dtype"], r["shape"][1:])
                for key, r in layout.split(document)[0].items()
                if "dtype" in r and not r.get("is_nested")
            }
        except (OSError, ValueError, TypeError, KeyError):
            return {}

    def node(self, folder: str, cls: Any = None, outer: Any = None) -> Any:
        """The node in a folder. `cls` stands in for an unknown class, and `outer` is the parent."""
        document = self.document(folder)
        with self.blaming(folder):
            if not isinstance(version := document.get("_format_version", 1), dict):
                layout.check_version(version, layout.FORMAT_VERSION)
            saved = self._class(folder, document, cls)
            if saved._is_non_tensor:
                node = self._sealed(self._objects(folder, document, saved, outer))
            elif is_tensorclass(saved):
                return self._record(folder, document, saved)
            elif issubclass(saved, builtin.LazyStackedTensorDict):
                node = self._stack(folder, document, saved)
            else:
                node = self._table(folder, document, saved)
        self.nodes[folder] = node
        return node

    def _sealed(self, node: Any) -> Any:
        if self.source.sealed and not self.hollow:
            seal(node, self.source.sealed)
        return node

    def _class(self, folder: str, document: Record, cls: Any) -> Any:
        is_record = "shape" not in document and self.source.has(folder + layout.FIELDS + META)
        if cls is not None and is_record and is_tensorclass(cls):
            saved = find_class(document["_type"], cls)
            return saved if saved is not None and issubclass(saved, cls) else cls
        saved = find_class(document["_type"], cls)
        if saved is not None:
            return saved
        kinds = (builtin.TensorDict, builtin.LazyStackedTensorDict)
        if cls is not None and not is_record and issubclass(cls, kinds) and cls not in kinds:
            return cls
        raise unknown_class(self.source.name(folder + META), document["_type"])

    def stem(self, folder: str, key: str, record: Record, extra: Record) -> str:
        """The path of an entry, without its suffix."""
        usual = folder + layout.stem(key, record, self.robust)
        if self.robust and not extra.get("robust_key") and "/" not in key and layout.is_inside(key):
            suffix = "/" + META if "type" in record else layout.DATA
            if not self.source.has(usual + suffix) and self.source.has(folder + key + suffix):
                return folder + key
        return usual

    def _table(self, folder: str, document: Record, cls: Any) -> Any:
        records, header = self.records(folder, document), layout.split(document)[1]
        extra, size = extra_of(document), _size(header["shape"])
        cls = cls if issubclass(cls, builtin.TensorDict) else builtin.TensorDict
        node = cls._new({}, size, _names(header.get("_names"), size), self.device)
        sizes = extra.get("row_bytes", {})
        if lost := sizes.keys() - records.keys():
            raise ValueError(f"it has lost the entry {min(lost)!r}")
        for key, record in records.items():
            stem = self.stem(folder, key, record, extra)
            if "type" in record:
                value = self.node(stem + "/", outer=node)
                found = value._batch_size
            else:
                if key in sizes and sizes[key] != layout.row_bytes(record, bool(size)):
                    raise ValueError(f"the shape or the dtype of {key!r} is not as it was saved")
                value, found = self._tensor(stem, record)
                if record.get("unbatched"):
                    value, found = builtin.UnbatchedTensor(value, size), size
            if not starts_with(found, size):
                where = self.source.name(stem)
                raise ValueError(f"{where} has the shape {list(found)}, in a batch of {list(size)}")
            node._put(key, value)
        return node

    def _tensor(self, stem: str, record: Record) -> tuple[Tensor, Size]:
        dtype, size = parse_dtype(record["dtype"]), _size(record["shape"])
        shape: Shape = size
        if record.get("is_nested"):
            content = self.source.read(stem + layout.SHAPES)
            file = self.source.name(stem + layout.SHAPES)
            check_length(file, len(content), count_bytes(torch.int64, size))
            shape = torch.from_numpy(np.frombuffer(content, "i8", size.numel()).copy()).view(size)
            if shape.ndim != 2 or (shape < 0).any():
                raise DamagedFileError(file, "it holds no table of sizes")
            if "jagged_dim" in record:
                return self._jagged(stem, record, shape)
            size = Size([len(shape), *(c[0] if len(set(c)) == 1 else -1 for c in shape.T.tolist())])
        if not self.hollow:
            return self.source.tensor(stem + layout.DATA, dtype, shape), size
        if isinstance(shape, Tensor):
            rows = [torch.empty(row, dtype=dtype, device=self.device) for row in shape.tolist()]
            return torch.nested.nested_tensor(rows), size
        return torch.empty(size, dtype=dtype, device=self.device), size

    def _jagged(self, stem: str, record: Record, sizes: Tensor) -> tuple[Tensor, Size]:
        dim, step, lengths = record["jagged_dim"], record["step_shape"], sizes[:, 0].tolist()
        if type(dim) is not int or not 1 <= dim <= len(step) + 1:
            raise ValueError(f"{self.source.name(stem)} cannot be ragged in the dimension {dim!r}")
        if any(row != step for row in sizes[:, 1:].tolist()):
            raise DamagedFileError(self.source.name(stem + layout.SHAPES), "its rows do not match")
        values, _ = self._tensor(stem, {"dtype": record["dtype"], "shape": [sum(lengths), *step]})
        leaf = Rows(values, lengths, dim).whole()
        return leaf, Size([len(lengths), *step[: dim - 1], -1, *step[dim - 1 :]])

    def count_members(self, folder: str, document: Record) -> int:
        count = extra_of(document).get("members")
        if count is None:  # Upstream does not record it. A gap still shows.
            names = (name for name in self.source.children(folder) if name.isdecimal())
            numbers = [int(name) for name in names if self.source.has(f"{folder}{name}/{META}")]
            count = max(numbers, default=0) + 1
        return count

    def _stack(self, folder: str, document: Record, cls: Any) -> Any:
        members = [
            self.node(f"{folder}{at}/") for at in range(self.count_members(folder, document))
        ]
        blank, dim = None, document["stack_dim"]
        if not members:
            size = _size((extra := extra_of(document))["shape"])
            blank = builtin.TensorDict._new({}, size, _names(extra["names"], size), self.device)
        ranks = {len(member._batch_size) for member in members or [blank]}
        if len(ranks) > 1 or type(dim) is not int or not 0 <= dim <= min(ranks):
            raise ValueError(f"its members cannot be stacked along the dimension {dim!r}")
        return cls._of(members, dim, document.get("stack_dim_name"), blank)

    def _record(self, folder: str, document: Record, cls: Any) -> Any:
        inner = self.node(folder + layout.FIELDS)
        # Earlier releases kept the fields that are no tensors here.
        objects = {key: value for key, value in document.items() if key != "_type"}
        is_ours = extra_of(self.document(folder + layout.FIELDS))
        if not is_ours and self.source.has(folder + layout.OBJECT_PICKLE):
            objects |= self._unpickled(folder + layout.OBJECT_PICKLE)
        for (part,) in inner._parts():
            for key, value in objects.items():
                if value is not None and not part._has(key):
                    part._put(key, self._sealed(as_object(part, value)))
        return cls._from_tensordict(inner)

    def _unpickled(self, path: str) -> Any:
        return unpickled(self.source.name(path), self.source.read(path), self.allow_pickle)

    def _noted(self, folder: str) -> type | None:
        if not self.source.has(path := folder + layout.CLASS_NOTE):
            return None
        note = parse_json(self.source.name(path), self.source.read(path))
        return noted_class(note, self.source.read(folder + layout.OBJECT_PICKLE))

    def _objects(self, folder: str, document: Record, cls: Any, outer: Any) -> Any:
        is_stack = issubclass(cls, builtin.NonTensorStack)
        notes = document.get("_metadata")
        extra = extra_of(document if is_stack else notes or {})
        if "data" not in document and not is_stack:
            value = self._noted(folder) or self._unpickled(folder + layout.OBJECT_PICKLE)["data"]
        elif is_stack and isinstance(document["data"], str):
            if document["data"] != layout.STACK_PICKLE:
                raise ValueError(f"{document['data']!r} is not the file of a pickled stack")
            value = self._unpickled(folder + layout.STACK_PICKLE)
        else:
            value = document["data"]
            # Upstream can change the value and keep our note, which then no longer applies.
            if "data" in extra and json.dumps(exact := from_json(extra["data"])) == json.dumps(
                value
            ):
                value = exact
        size, names = (_NO_BATCH, None) if outer is None else (outer._batch_size, outer._names)
        if inner := extra.get("inner_shape", []):
            size += Size(inner)
            names = _names(extra["names"], size) if len(extra["names"] or ()) == len(size) else None
        if not is_stack:
            node = cls._new(value, _size(list(size)), names, self.device)
            node._metadata = {k: v for k, v in (notes or {}).items() if k != layout.EXTRA} or None
            return node
        ndim = len(size) if extra and outer is not None else max(len(size), _depth(value), 1)
        if extra and outer is None:
            ndim = len(extra["names"] or ()) or len(size) or 1
        names = names and (*names, *[None] * (ndim - len(names)))
        return self._rows(value, (*size, *[-1] * (ndim - len(size))), names)

    def _rows(self, rows: Any, size: tuple[int, ...], names: Names) -> Any:
        if not size:
            return builtin.NonTensorData._new(rows, _NO_BATCH, None, self.device)
        if not isinstance(rows, list) or size[0] not in (-1, len(rows)):
            raise ValueError(f"its data does not have the batch size {list(size)}")
        inner = names and as_names(names[1:])
        members = [self._rows(row, size[1:], inner) for row in rows]
        blank = (
            None if rows else builtin.NonTensorData._new(None, Size(size[1:]), inner, self.device)
        )
        return builtin.NonTensorStack._of(members, 0, names[0] if names else None, blank)

    # Finding files.

    def descend(self, keys: tuple[str, ...]) -> tuple[str, Any]:
        """The folder of a nested node, and an empty node like the one that holds it."""
        folder, outer = "", None
        for key in keys:
            if "shape" not in self.document(folder) and key + "/" != layout.FIELDS:
                folder += layout.FIELDS if self.source.has(folder + layout.FIELDS + META) else ""
            document = self.document(folder)
            record: Record = {"type": None}
            outer, is_left_over = None, False
            with self.blaming(folder):
                if "shape" in document:
                    records, header = layout.split(document)
                    record, size = records.get(key, record), _size(header["shape"])
                    outer = builtin.TensorDict._new(
                        {}, size, _names(header.get("_names"), size), None
                    )
                elif "stack_dim" in document and "data" not in document and key.isdecimal():
                    is_left_over = int(key) >= self.count_members(folder, document)
                folder = self.stem(folder, key, record, extra_of(document)) + "/"
            if is_left_over or not self.source.has(folder + META):
                if record.get("type"):
                    raise FileNotFoundError(errno.ENOENT, "No such file", self.source.name(folder))
                raise ValueError(f"{self.source.name('')} has no tensordict at the subpath {keys}.")
        return folder, outer


def _size(sizes: Any) -> Size:
    if not isinstance(sizes, list) or not all(type(n) is int and 0 <= n < 2**63 for n in sizes):
        raise ValueError(f"{sizes!r} is no shape")
    return Size(sizes)


def _names(names: Any, size: Size) -> Names:
    if names is None:
        return None
    is_list = isinstance(names, list) and all(n is None or isinstance(n, str) for n in names)
    if not is_list or len(names) != len(size):
        raise ValueError(f"{names!r} does not name the dimensions of {list(size)}")
    return as_names(names)


def _depth(value: Any) -> int:
    """How many levels of nested lists are rectangular."""
    depth, level = 0, [value]
    while all(isinstance(row, list) and row and len(row) == len(level[0]) for row in level):
        depth, level = depth + 1, [item for row in level for item in row]
    return depth
