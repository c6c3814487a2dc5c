"""A Redis server as a medium."""

from __future__ import annotations

import json
import pickle
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Size, Tensor

from .._core.keys import Path
from .._storage.files import parse_dtype, pieces
from .medium import Boxed, Layout, Leaf, Medium, Rows, Sort, is_blank, key_of, library, serialized

KEYS = "__keys__"
# Two additions to upstream's layout, which it ignores: non-tensor data that its lazy store cannot
# read, and the batch size and names of each nested tensordict.
OBJECTS = "__objects__"
LAYOUTS = "__layouts__"
HEADER = ("batch_size", "device", "tensorclass", "type", "count", "stack_dim", "inner_batch_size")
_FROM_CLIENT = re.compile(
    r"host|port|path|db|username|password|credential_provider|client_name|ssl_.*|socket_.*timeout"
)


class Encoded(NamedTuple):
    data: bytes | int  # A number stands for that many zero bytes.
    fields: dict[str, str]


class Server(Medium):
    reserved = re.compile(r"\.|:idx$")
    object_registry = KEYS
    # The header that `clear_redis` deleted. It comes back with the first new entry.
    cleared: dict[str, Any] | None = None

    def __init__(self, label: str, prefix: str, td_id: str, client: Any, **address: Any) -> None:
        super().__init__()
        self.label, self.td_id, self.namespace = label, td_id, f"{prefix}:{{{td_id}}}:"
        self.pool_class = None
        if client is not None:
            # An asyncio client belongs to its own event loop, so only its address is used.
            pool = client.connection_pool
            self.pool_class = pool.connection_class.__name__
            address = {k: v for k, v in pool.connection_kwargs.items() if _FROM_CLIENT.fullmatch(k)}
        self.address = address
        socket = address.get("unix_socket_path") or address.get("path")
        place = socket or f"{address.get('host')}:{address.get('port')}"
        self.where = f"the store {td_id!r} at {place}"
        self._connect()

    def _connect(self) -> None:
        redis = library("redis", "redis")
        # One more try mends a connection that the server has dropped, and a dead server shows soon.
        options = {"retry": redis.retry.Retry(redis.backoff.NoBackoff(), 1), **self.address}
        if self.pool_class is None:
            self.client = redis.Redis(**options | {"decode_responses": False})
        else:
            connection = getattr(redis.connection, self.pool_class)
            pool = redis.ConnectionPool(connection_class=connection, **options)
            self.client = redis.Redis.from_pool(pool)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"client": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def close(self) -> None:
        super().close()
        self.client.close()

    def at(self, name: str) -> str:
        return self.namespace + name

    def dotted(self, path: Path) -> str:
        return ".".join(map(self.name, path))

    # What describes the store as a whole.

    def header(self) -> dict[str, str]:
        values = self.client.mget([self.at(f"__{name}__") for name in HEADER])
        return {name: value.decode() for name, value in zip(HEADER, values) if value is not None}

    def save_header(self, fields: dict[str, Any]) -> None:
        self.client.mset({self.at(f"__{name}__"): value for name, value in fields.items()})

    def layout(self, path: Path) -> Layout | None:
        fields = self.client.hget(self.at(LAYOUTS), self.dotted(path))
        with self.decoding(path):
            return None if fields is None else Layout.from_json(fields)

    def save_layout(self, path: Path, layout: Layout) -> None:
        with self.client.pipeline() as pipe:
            self._send(pipe, path, layout)
            pipe.execute()

    # Reading.

    def _below(self, path: Path) -> tuple[list[str], list[str]]:
        """The dotted names of the leaves, and of the recorded groups, at or below `path`."""
        with self.client.pipeline(transaction=False) as pipe:
            pipe.sunion(self.at(KEYS), self.at(OBJECTS)).hkeys(self.at(LAYOUTS))
            found = pipe.execute()
        start = self.dotted(path) + "." if path else ""
        leaves, groups = (
            [name for raw in names if ((name := raw.decode()) + ".").startswith(start)]
            for names in found
        )
        return leaves, groups

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        depth, found, own = len(path), {}, []
        leaves, groups = self._below(path)
        for names, is_group in ((groups, True), (leaves, False)):
            for parts in (name.split(".")[depth:] for name in names if name):
                if len(parts) == 1 and not is_group:
                    own.append(key_of(parts[0]))
                elif parts:
                    found[key_of(parts[0])] = Sort.GROUP
        with self.client.pipeline(transaction=False) as pipe:
            for key in own:
                pipe.hgetall(self.at(f"m:{self.dotted((*path, key))}"))
            leaf_sorts = {k: self._sort((*path, k), f) for k, f in zip(own, pipe.execute())}
        return dict(sorted((found | leaf_sorts).items()))

    def describe(self, path: Path) -> Leaf | Sort | None:
        name = self.dotted(path)
        fields = self.client.hgetall(self.at(f"m:{name}"))
        if fields:
            return self._sort(path, fields)
        leaves, groups = self._below(path)
        if name in leaves:
            return self._sort(path, self.client.hgetall(self.at(f"m:{name}")))
        return Sort.GROUP if leaves or groups else None

    def _sort(self, path: Path, fields: dict[bytes, bytes]) -> Leaf | Sort:
        if not fields:
            raise self.damaged(path, "its metadata is missing, which the server may have evicted")
        if fields.get(b"is_non_tensor") == b"1":
            return Sort.OBJECT
        with self.decoding(path):
            dtype = parse_dtype(fields[b"dtype"].decode())
            shapes = json.loads(fields[b"shapes"]) if fields.get(b"homogeneous") == b"0" else None
            return Leaf(Size(json.loads(fields[b"shape"])), dtype, b"unbatched" in fields, shapes)

    def read(self, wanted: list[tuple[Path, Leaf, Rows]]) -> list[Tensor]:
        plans = [(path, leaf, *_spans(leaf, rows)) for path, leaf, rows in wanted]
        return self.read_spans(plans)

    def read_spans(self, plans: list[tuple[Path, Leaf, Any, list[range]]]) -> list[Tensor]:
        """For each plan, those bytes of the leaf as a tensor of that shape. One transaction."""
        with self.client.pipeline() as pipe:
            for path, _, _, spans in plans:
                name = self.at(f"d:{self.dotted(path)}")
                pipe.strlen(name)
                for span in spans:
                    pipe.getrange(name, span.start, span.stop - 1)
            replies = iter(pipe.execute())
        tensors = []
        for path, leaf, shape, spans in plans:
            self._check_length(path, leaf, next(replies))
            data = bytearray().join(next(replies) for _ in spans)
            flat = torch.frombuffer(data, dtype=leaf.dtype) if data else _nothing(leaf.dtype)
            tensors.append(flat.view(shape))
        return tensors

    def _check_length(self, path: Path, leaf: Leaf, length: int) -> None:
        if length != leaf.nbytes:
            raise self.damaged(path, f"it has {length} bytes, and its shape needs {leaf.nbytes}")

    def read_object(self, path: Path) -> Boxed:
        name = self.dotted(path)
        with self.client.pipeline() as pipe:
            data, fields = pipe.get(self.at(f"d:{name}")).hgetall(self.at(f"m:{name}")).execute()
        with self.decoding(path):
            encoding = fields[b"encoding"]
            value = pickle.loads(data) if encoding.startswith(b"pickle") else json.loads(data)
            if b"stack" in fields:
                return Boxed(value, tuple(json.loads(fields[b"stack"])))
            return Boxed(value, (len(value),) if encoding.endswith(b"_array") else None)

    # Writing.

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        self.write_spans(path, leaf, _spans(leaf, rows)[1], block)

    def write_spans(self, path: Path, leaf: Leaf, spans: list[range], block: Tensor) -> None:
        name, data, start = self.at(f"d:{self.dotted(path)}"), raw(block), 0
        if sum(map(len, spans)) < leaf.nbytes:
            # The server would fill what is missing with zeros, and so hide the loss.
            self._check_length(path, leaf, self.client.strlen(name))
        with self.client.pipeline() as pipe:
            for span in spans:
                pipe.setrange(name, span.start, data[start : start + len(span)])
                start += len(span)
            pipe.execute()

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Encoded:
        if isinstance(value, Tensor):
            fields = {"shape": json.dumps(list(value.shape)), "dtype": str(value.dtype)}
            data = value.numel() * value.dtype.itemsize if is_blank(value) else raw(value)
            return Encoded(data, fields | ({"unbatched": "1"} if unbatched else {}))
        encoding, content = serialized(value.value)
        fields = {"is_non_tensor": "1", "encoding": encoding}
        if value.shape is not None and len(value.shape) == 1 and encoding == "json":
            fields["encoding"] = "json_array"
        elif value.shape is not None:
            fields["stack"] = json.dumps(value.shape)
        return Encoded(content, fields)

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        self._exchange(path, *self._below(path), records)

    def fill(self, entries: dict[str, list[tuple[Path, Any]]]) -> None:
        """`replace` for each of several top-level keys."""
        taken = {name.partition(".")[0] for names in self._below(()) for name in names}
        for key, records in entries.items():
            old = self._below((key,)) if self.name(key) in taken else ([], [])
            self._exchange((key,), *old, records)

    def _exchange(
        self, path: Path, leaves: list[str], groups: list[str], records: list[tuple[Path, Any]]
    ) -> None:
        # A transaction goes on after a command that fails, so what may fail is tried before it.
        for _, record in records:
            if isinstance(record, Encoded) and isinstance(record.data, int):
                self.client.setrange(self.at("__trial__"), record.data - 1, b"\0")
                self.client.delete(self.at("__trial__"))
        with self.client.pipeline() as pipe:
            for name in leaves:
                pipe.delete(*(self.at(key) for key in (f"d:{name}", f"d:{name}:idx", f"m:{name}")))
                pipe.srem(self.at(KEYS), name).srem(self.at(OBJECTS), name)
            if groups:
                pipe.hdel(self.at(LAYOUTS), *groups)
            if not path:
                pipe.delete(*(self.at(f"__{name}__") for name in HEADER))
            for below, record in records:
                self._send(pipe, below, record)
            pipe.execute()

    def _send(self, pipe: Any, path: Path, record: Layout | Encoded) -> None:
        name = self.dotted(path)
        if isinstance(record, Layout):
            pipe.hset(self.at(LAYOUTS), name, json.dumps(record.as_json()))
            if not path:
                self._send_size(pipe, record.batch_size)
            return
        if isinstance(record.data, int):
            pipe.setrange(self.at(f"d:{name}"), record.data - 1, b"\0")
        else:
            pipe.set(self.at(f"d:{name}"), record.data)
        self.register(pipe, name, record.fields)

    def _send_size(self, pipe: Any, batch_size: Size) -> None:
        pipe.set(self.at("__batch_size__"), json.dumps(list(batch_size)))

    def register(self, pipe: Any, name: str, fields: dict[str, str]) -> None:
        pipe.hset(self.at(f"m:{name}"), mapping=fields)
        pipe.sadd(self.at(self.object_registry if "encoding" in fields else KEYS), name)


def raw(tensor: Tensor) -> bytes:
    return b"".join(pieces(tensor))


def _nothing(dtype: torch.dtype) -> Tensor:
    return torch.empty(0, dtype=dtype, device="cpu")


def _spans(leaf: Leaf, rows: Rows) -> tuple[tuple[int, ...], list[range]]:
    """The shape of those rows, and the runs of bytes that hold them."""
    if rows is None:
        return leaf.shape, _filled([range(leaf.nbytes)])
    width = leaf.shape[1:].numel() * leaf.dtype.itemsize
    numbers = np.arange(*rows.indices(leaf.shape[0])) if isinstance(rows, slice) else rows
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1) + 1)
    spans = (range(int(run[0]) * width, (int(run[-1]) + 1) * width) for run in runs)
    return (len(numbers), *leaf.shape[1:]), _filled(spans)


def _filled(spans: Iterable[range]) -> list[range]:
    return [span for span in spans if span]
