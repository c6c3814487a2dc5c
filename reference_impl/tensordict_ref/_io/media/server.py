"""A Redis server as a medium. What reads or writes values must be called within a step."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Size, Tensor

from ..._core.keys import Path
from ..files import parse_dtype
from ..objects import is_json, unpickled
from . import redis_cells as cells
from .medium import Boxed, Layout, Leaf, Medium, Sort, is_blank, key_of, serialized
from .redis_call import (
    KEYS,
    LAYOUTS,
    OBJECTS,
    ChangedError,
    Data,
    Done,
    EntryNames,
    LengthError,
    Name,
    Operation,
    execute,
)
from .redis_cells import Chain, Part
from .redis_client import connected, place_of
from .redis_steps import Entry, Step, Steps

HEADER = ("batch_size", "device", "tensorclass", "type", "count", "stack_dim", "inner_batch_size")
# A column with no more cells than this gets its slots only when one of them is written.
FEW_CELLS = 16


class Encoded(NamedTuple):
    data: Data
    fields: dict[str, str]
    offsets: bytes | None = None


class Reading:
    """Reads that reach the server together. Each gives a function, to call after `send`."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._reads: list[tuple[str, Operation]] = []

    def ask(self, name: str, operation: Operation, decode: Callable[[Any], Any]) -> Any:
        number = len(self._reads)
        self._reads.append((name, operation))
        return lambda: decode(self._replies[number])

    def send(self) -> None:
        self._replies = self._step.read(self._reads)


class Server(Medium):
    reserved = re.compile(r"\.|:idx$")
    object_registry = KEYS
    allow_pickle: bool | None = None
    # The header that `clear_redis` deleted. It comes back with the first new entry.
    cleared: dict[str, Any] | None = None

    def __init__(
        self, label: str, prefix: str, td_id: str, pool_class: str | None, address: dict[str, Any]
    ) -> None:
        super().__init__()
        self.label, self.prefix, self.td_id = label, prefix, td_id
        self.pool_class, self.address = pool_class, address
        self.namespace = f"{prefix}:{{{td_id}}}:"
        self.where = f"the store {td_id!r} at {place_of(address)}"
        self.client, self.steps = connected(pool_class, address), Steps()

    def close(self) -> None:
        super().close()
        self.client.close()

    def dotted(self, path: Path) -> str:
        return ".".join(map(self.name, path))

    def in_one_step(self, call: Callable[[], Any]) -> Any:
        if self.steps.current is not None:
            return call()
        try:
            return self.steps.run(self._send, call)
        except ChangedError:
            raise RuntimeError(f"Other writers keep replacing entries of {self.where}.") from None

    @property
    def step(self) -> Step:
        assert self.steps.current is not None
        return self.steps.current

    def _send(self, operations: list[Operation]) -> Done:
        self.check()
        try:
            return execute(self.client, self.namespace, operations)
        except LengthError as error:
            (_, key, size, *_), length = error.args
            path = tuple(map(key_of, key.text.removeprefix("d:").split(".")))
            raise self.damaged(path, f"it has {length} bytes, and its shape needs {size}") from None

    def entry(self, path: Path) -> Entry:
        return self.step.entries([self.dotted(path)])[0]

    # What describes the store as a whole.

    def header(self) -> dict[str, str]:
        replies = self._send([("get", Name(f"__{name}__")) for name in HEADER]).replies
        for name, reply in zip(HEADER, replies):
            self.step.rely_on(f"__{name}__", reply[0] if reply else None)
        return {name: reply[0].decode() for name, reply in zip(HEADER, replies) if reply}

    def save_header(self, fields: dict[str, Any]) -> None:
        self.step.write("", *_header(fields))

    def layout(self, path: Path) -> Layout | None:
        fields = self.in_one_step(lambda: self.entry(path).layout)
        with self.decoding(path):
            return Layout.from_json(fields) if fields else None

    def save_layout(self, path: Path, layout: Layout) -> None:
        name, text = self.dotted(path), json.dumps(layout.as_json()).encode()
        self.in_one_step(lambda: self.step.lay_out(name, text, self._created(path, layout)))

    # Listing.

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        return self.in_one_step(lambda: self._listing(path))

    def _listing(self, path: Path) -> dict[str, Leaf | Sort]:
        members = self.step.names().members.get(self.dotted(path), {})
        found = zip(members, self.step.entries(list(members)))
        entries = {name: entry for name, entry in found if members[name]}
        if not all(entry.is_leaf for entry in entries.values()):
            raise ChangedError
        keys = sorted((key_of(name.rpartition(".")[2]), name) for name in members)
        return {
            key: self._sort((*path, key), entries[name].fields) if name in entries else Sort.GROUP
            for key, name in keys
        }

    def describe(self, path: Path) -> Leaf | Sort | None:
        return self.in_one_step(lambda: self._describe(path))

    def _describe(self, path: Path) -> Leaf | Sort | None:
        if (entry := self.entry(path)).is_leaf:
            return self._sort(path, entry.fields)
        return Sort.GROUP if self.step.is_group(self.dotted(path)) else None

    def _sort(self, path: Path, fields: dict[bytes, bytes]) -> Leaf | Sort:
        if not fields:
            raise self.damaged(path, "its metadata is missing, which the server may have evicted")
        if fields.get(b"is_non_tensor") == b"1":
            return Sort.OBJECT
        with self.decoding(path):
            dtype = parse_dtype(fields[b"dtype"].decode())
            shapes = json.loads(fields[b"shapes"]) if fields.get(b"homogeneous") == b"0" else None
            return Leaf(Size(json.loads(fields[b"shape"])), dtype, b"unbatched" in fields, shapes)

    # Parts of tensors.

    def part(self, path: Path, leaf: Leaf, chain: Chain, gaps: bool) -> Part:
        return cells.part_of(leaf.shape, leaf.dtype.itemsize, chain, gaps=gaps)

    def ask_tensor(self, reading: Reading, path: Path, leaf: Leaf, chain: Chain) -> Any:
        name, part = self.dotted(path), self.part(path, leaf, chain, gaps=True)
        operation = ("read", Name(f"d:{name}"), leaf.nbytes, part.spans)
        return reading.ask(name, operation, lambda data: part.decoded(data, leaf.dtype))

    def write_tensor(self, path: Path, leaf: Leaf, chain: Chain, value: Any) -> None:
        name, part = self.dotted(path), self.part(path, leaf, chain, gaps=False)
        block = torch.empty(part.shape, dtype=leaf.dtype, device="cpu")
        block[...] = value.detach().as_subclass(Tensor) if isinstance(value, Tensor) else value
        if part.spans:
            key, data = Name(f"d:{name}"), Data([part.encoded(block)])
            whole = data.size == leaf.nbytes
            operation = (
                ("set", key, data) if whole else ("write", key, leaf.nbytes, part.spans, data)
            )
            self.step.write(name, operation)

    # Non-tensor data.

    def column_shape(self, path: Path) -> tuple[int, ...] | None:
        """The shape of a column whose cells can be read and written one by one."""
        entry = self.entry(path)
        if not entry.slots:
            if entry.fields.get(b"encoding") == b"cells":
                raise self.damaged(path, "its cells are missing, which the server may have evicted")
            return None
        with self.decoding(path):
            if math.prod(entry.shape) != entry.slots:
                raise ValueError(f"it has {entry.slots} cells, and the shape {list(entry.shape)}")
            return entry.shape

    def ask_object(self, reading: Reading, path: Path, rely: bool = False) -> Any:
        """Ask for a whole entry, as `Boxed`. With `rely`, the step fails if its value changes."""
        name, fields = self.dotted(path), self.entry(path).fields
        if fields.get(b"encoding") == b"cells" and (shape := self.column_shape(path)):
            values = self.ask_cells(reading, path, list(range(math.prod(shape))))
            return lambda: Boxed(cells.nested(values(), shape), shape)

        def decode(reply: list[bytes]) -> Boxed:
            if not reply:
                raise self.damaged(path, "its data is missing, which the server may have evicted")
            if rely:
                self.step.rely_on(f"d:{name}", reply[0])
            encoding = fields.get(b"encoding", b"")
            is_pickle = encoding.startswith(b"pickle")
            value: Any = self._unpickled(path, reply[0]) if is_pickle else None
            with self.decoding(path):
                value = value if is_pickle else json.loads(reply[0])
                if b"stack" in fields:
                    return Boxed(value, tuple(json.loads(fields[b"stack"])))
                return Boxed(value, (len(value),) if encoding.endswith(b"_array") else None)

        return reading.ask(name, ("get", Name(f"d:{name}")), decode)

    def ask_cells(self, reading: Reading, path: Path, numbers: list[int]) -> Any:
        name, shape = self.dotted(path), self.entry(path).shape

        def decode(texts: list[bytes]) -> list[Any]:
            with self.decoding(path):
                found = [cells.cell_content(*cell, shape) for cell in zip(texts, numbers)]
            return [self._unpickled(path, x) if type(x) is bytes else x for x in found]

        return reading.ask(name, ("read_cells", EntryNames(name), numbers), decode)

    def _unpickled(self, path: Path, content: bytes) -> Any:
        return unpickled(self.place(path), content, self.allow_pickle)

    def write_cells(self, path: Path, values: dict[int, Any]) -> None:
        name, entry = self.dotted(path), self.entry(path)
        shape = entry.shape
        texts = [cells.cell_text(value, number, shape) for number, value in values.items()]
        lengths, data = list(map(len, texts)), Data(b"".join(texts))
        self.step.write(name, ("write_cells", EntryNames(name), list(values), lengths, data))
        if any(map(cells.is_pickled, texts)):
            self.step.write(name, ("command", "HSET", Name(f"m:{name}"), "encoding", "cells"))

    # Whole entries.

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Encoded:
        if isinstance(value, Tensor):
            fields = {"shape": json.dumps(list(value.shape)), "dtype": str(value.dtype)}
            data = Data(value.numel() * value.dtype.itemsize if is_blank(value) else [value])
            return Encoded(data, fields | ({"unbatched": "1"} if unbatched else {}))
        shape = value.shape
        if shape and math.prod(shape) > FEW_CELLS and min(shape) > 0 and is_json(value.value):
            return self.encode_column(cells.flattened(value.value, len(shape)), shape)
        encoding, content = serialized(value.value)
        return Encoded(Data(content), _object_fields(encoding, shape))

    def as_stored(self, path: Path) -> Encoded:
        name = self.dotted(path)
        fields = {key.decode(): text.decode() for key, text in self.entry(path).fields.items()}
        reads = [(name, ("get", Name(key))) for key in (f"d:{name}", f"d:{name}:idx")]
        data, offsets = self.step.read(reads)
        return Encoded(Data(b"".join(data)), fields, b"".join(offsets) or None)

    def encode_column(self, values: list[Any], shape: tuple[int, ...]) -> Encoded:
        texts = [cells.cell_text(value, number, shape) for number, value in enumerate(values)]
        encoding = "cells" if any(map(cells.is_pickled, texts)) else "json"
        content, offsets = cells.in_slots(texts)
        return Encoded(Data(content), _object_fields(encoding, shape), offsets)

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        revived = records and self.cleared and not self.header()
        self.publish(path, records, self.cleared if revived else None)

    def publish(
        self, path: Path, records: list[tuple[Path, Any]], header: dict[str, Any] | None
    ) -> None:
        """`replace`, together with the header."""
        creation = _header(header or {})
        for below, record in records:
            creation += self._created(below, record)
        self.step.replace(self.dotted(path), lambda: self._removed(path), creation)

    def _removed(self, path: Path) -> list[Operation]:
        name = self.dotted(path)
        leaves, groups = [name] if self.entry(path).is_leaf else [], []
        if not path or self.step.is_group(name):
            start = f"{name}." if path else ""
            leaves, groups = (
                [other for other in names if f"{other}.".startswith(start)]
                for names in self.step.names()[:2]
            )
        keys = [] if path else [f"__{field}__" for field in HEADER]
        keys += [key for leaf in leaves for key in (f"m:{leaf}", f"d:{leaf}", f"d:{leaf}:idx")]
        return [
            *(("command", "DEL", Name(key)) for key in keys),
            *(("command", "SREM", Name(key), leaf) for leaf in leaves for key in (KEYS, OBJECTS)),
            *(("command", "HDEL", Name(LAYOUTS), group) for group in groups),
        ]

    def _created(self, path: Path, record: Layout | Encoded) -> list[Operation]:
        name = self.dotted(path)
        if isinstance(record, Layout):
            own = ("command", "HSET", Name(LAYOUTS), name, json.dumps(record.as_json()))
            return [own, *_header({} if path else self._size_header(record.batch_size))]
        fields = [text for pair in record.fields.items() for text in pair]
        registry = self.object_registry if "encoding" in record.fields else KEYS
        operations: list[Operation] = [
            ("set", Name(f"d:{name}"), record.data),
            ("command", "HSET", Name(f"m:{name}"), *fields),
            ("command", "SADD", Name(registry), name),
        ]
        if record.offsets is not None:
            operations.append(("set", Name(f"d:{name}:idx"), Data(record.offsets)))
        return operations

    def _size_header(self, batch_size: Size) -> dict[str, Any]:
        return {"batch_size": json.dumps(list(batch_size))}


def _header(fields: dict[str, Any]) -> list[Operation]:
    return [("command", "SET", Name(f"__{name}__"), str(value)) for name, value in fields.items()]


def _object_fields(encoding: str, shape: tuple[int, ...] | None) -> dict[str, str]:
    if shape is not None and len(shape) == 1 and encoding == "json":
        return {"is_non_tensor": "1", "encoding": "json_array"}
    stack = {} if shape is None else {"stack": json.dumps(shape)}
    return {"is_non_tensor": "1", "encoding": encoding, **stack}
