"""A lazy stack on a Redis server. Each leaf is one string, which holds member after member."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Size, Tensor

import tensordict_ref as lib

from .._conversion.building import Device
from .._core.dims import as_size, resolve_dim
from .._core.keys import Path
from .._core.node import BatchExempt, Node
from .._indexing.resolve import ALL, Index, selection, selects_all
from .._lazy.reshaping import with_dim, without_dims
from .._lazy.routes import cut, route
from .._mapping.leaves import is_branch
from .medium import Boxed, Layout, Leaf, Rows, Sort
from .node import encoded
from .rows import Window
from .server import OBJECTS, Encoded, Server, raw
from .store import STORE_BACKENDS, OnServer, device_of, located

MEMBERS_AT_ONCE = 10_000


class StackServer(Server):
    """Shows each leaf with the stack dimension in its place, though that is stored first."""

    object_registry = OBJECTS
    dim = 0

    def _moved(self, leaf: Leaf) -> bool:
        return self.dim > 0 and not leaf.unbatched

    def _sort(self, path: Path, fields: dict[bytes, bytes]) -> Leaf | Sort:
        leaf = super()._sort(path, fields)
        if b"dtypes" in fields:
            raise TypeError(f"The members differ in the dtype of {self.place(path)}.")
        if isinstance(leaf, Leaf) and self._moved(leaf):
            return leaf._replace(shape=with_dim(leaf.shape[1:], self.dim, leaf.shape[0]))
        return leaf

    def read(self, wanted: list[tuple[Path, Leaf, Rows]]) -> list[Tensor]:
        for path, leaf, _ in wanted:
            if leaf.shapes:
                raise self.ragged(path)
        if not self.dim:
            return super().read(wanted)
        tensors = super().read([(path, self._as_stored(leaf), None) for path, leaf, _ in wanted])
        return [
            tensor.movedim(0, self.dim)[... if rows is None else rows].contiguous()
            if self._moved(leaf)
            else tensor
            for tensor, (_, leaf, rows) in zip(tensors, wanted)
        ]

    def _as_stored(self, leaf: Leaf) -> Leaf:
        if not self._moved(leaf):
            return leaf
        return leaf._replace(
            shape=Size([leaf.shape[self.dim], *without_dims(leaf.shape, [self.dim])])
        )

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        if self._moved(leaf):
            if rows is not None:
                (whole,) = self.read([(path, leaf, None)])
                whole[rows] = block
                block = whole
            leaf, rows, block = self._as_stored(leaf), None, block.movedim(self.dim, 0)
        super().write(path, leaf, rows, block)

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Encoded:
        if isinstance(value, Boxed):
            return super().encode(value, unbatched)
        data, fields = super().encode(value if unbatched else value.movedim(self.dim, 0), unbatched)
        return Encoded(data, fields | {"homogeneous": "1", "layout": "stack"})

    def _send_size(self, pipe: Any, batch_size: Size) -> None:
        """The header of a stack gives its batch size, which never changes."""

    def ragged(self, path: Path) -> RuntimeError:
        return RuntimeError(
            f"Failed to stack {self.place(path)}: the members differ in its shape. "
            "Read or write one member at a time."
        )

    def member(self, leaf: Leaf, number: int) -> tuple[list[int], list[range]]:
        """The shape of one member's tensor in a ragged leaf, and the bytes that hold it."""
        assert leaf.shapes
        start = sum(map(math.prod, leaf.shapes[:number])) * leaf.dtype.itemsize
        length = math.prod(leaf.shapes[number]) * leaf.dtype.itemsize
        return leaf.shapes[number], [range(start, start + length)] if length else []

    def upload(self, path: Path, tensors: list[Tensor]) -> None:
        """Store a leaf without stacking it. It takes the place of an older one only when whole."""
        name, draft = self.dotted(path), self.at("__upload__")
        self.client.set(draft, b"")
        for start in range(0, len(tensors), MEMBERS_AT_ONCE):
            some = tensors[start : start + MEMBERS_AT_ONCE]
            self.client.append(draft, b"".join(map(raw, some)))
        shapes = [list(tensor.shape) for tensor in tensors]
        alike = all(shape == shapes[0] for shape in shapes)
        fields = {
            "shape": json.dumps([len(shapes), *shapes[0]]),
            "dtype": str(tensors[0].dtype),
            "homogeneous": str(int(alike)),
            "layout": "stack",
        }
        self.replace(path, [])
        with self.client.pipeline() as pipe:
            pipe.rename(draft, self.at(f"d:{name}"))
            if not alike:
                fields["shapes"] = json.dumps(shapes)
                offsets = np.cumsum([0, *(t.numel() * t.dtype.itemsize for t in tensors)])
                pipe.set(self.at(f"d:{name}:idx"), offsets.astype("<i8").tobytes())
            self.register(pipe, name, fields)
            pipe.execute()


class LazyStackedTensorDictStore(OnServer):
    """A lazy stack that reads and writes its members on a Redis server."""

    _medium: StackServer
    _server_class = StackServer

    def __init__(
        self,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        count: int,
        stack_dim: int = 0,
        inner_batch_size: Sequence[int],
        device: Device = None,
        client: Any = None,
        td_id: str | None = None,
        cache_metadata: bool = True,
        **redis_kwargs: Any,
    ) -> None:
        inner = as_size(inner_batch_size)
        if min(count, *inner, 0) < 0:
            raise ValueError(f"{count} members of the batch size {list(inner)} cannot be stored.")
        dim = resolve_dim(stack_dim, len(inner) + 1)
        address = located(host, port, db, unix_socket_path, redis_kwargs)
        server = self._connect(backend, prefix, client=client, td_id=td_id, **address)
        server.dim = dim
        self._attach(server, (), Layout(with_dim(inner, dim, count), None), device)
        server.save_header(self._header())

    def _details(self) -> dict[str, Any]:
        return {"count": self._batch_size[self._medium.dim], "stack_dim": self._medium.dim}

    def _header(self) -> dict[str, Any]:
        inner = json.dumps(list(without_dims(self._batch_size, [self._medium.dim])))
        return (
            super()._header() | self._details() | {"type": "lazy_stack", "inner_batch_size": inner}
        )

    def _lay_out(self, layout: Layout) -> None:
        if layout.batch_size != self._batch_size and not self._path:
            raise RuntimeError("The batch size of a stored stack follows from its members.")
        super()._lay_out(layout)

    @classmethod
    def from_lazy_stack(
        cls,
        lazy_td: Any,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        device: Device = None,
        **kwargs: Any,
    ) -> Self:
        """Copy a lazy stack to a server, and return the store that holds the copy."""
        if not isinstance(lazy_td, lib.LazyStackedTensorDict):
            raise TypeError(f"Expected a lazy stack, and got a {type(lazy_td).__name__}.")
        columns = list(_columns(lazy_td, ()))
        self = cls(
            backend=backend,
            prefix=prefix,
            count=len(lazy_td.tensordicts),
            stack_dim=lazy_td.stack_dim,
            inner_batch_size=without_dims(lazy_td._batch_size, [lazy_td.stack_dim]),
            device=lazy_td._device if device is None else device,
            **located(host, port, db, unix_socket_path, kwargs),
        )
        self._names, server = lazy_td._names, self._medium
        for path, value in columns:
            if isinstance(value, Layout):
                server.replace(path, [(path, value)])
            elif isinstance(value, list):
                server.upload(path, value)
            else:
                server.replace(path, list(encoded(server, path, value)))
        return self

    @classmethod
    def from_store(
        cls,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        td_id: str,
        device: Device = None,
        **kwargs: Any,
    ) -> Self:
        """Connect to a lazy stack that is on a server already."""
        options = located(host, port, db, unix_socket_path, kwargs)
        server, header = cls._reconnect("count", backend, prefix, td_id=td_id, **options)
        with server.decoding(()):
            server.dim = int(header["stack_dim"])
            inner = Size(json.loads(header["inner_batch_size"]))
            size = with_dim(inner, server.dim, int(header["count"]))
        return cls.__new__(cls)._resume(server, size, device_of(header, device))

    # Leaves whose shape differs among the members are read and written member by member.

    def _picked(self, index: Any) -> Any:
        """The number of the member that `index` selects whole, a list of several, or None."""
        parts, dim = index if isinstance(index, tuple) else (index,), self._medium.dim
        if len(parts) <= dim or not selects_all((*parts[:dim], *parts[dim + 1 :])):
            return None
        if any(part is ... or part is None for part in parts[: dim + 1]):
            return None
        numbers = torch.arange(self._batch_size[dim], device="cpu")[parts[dim]]
        return numbers.tolist() if numbers.ndim < 2 else None

    def _gives_window(self, index: Index) -> bool:
        return isinstance(self._picked(index), int)

    def _ragged(self, key: str) -> Leaf | None:
        leaf = self._sort(key)
        return leaf if isinstance(leaf, Leaf) and leaf.shapes else None

    def _load(self, listing: dict[str, Leaf | Sort], index: Any = ...) -> dict[str, Any]:
        ragged = {k: s for k, s in listing.items() if isinstance(s, Leaf) and s.shapes}
        entries = super()._load({k: s for k, s in listing.items() if k not in ragged}, index)
        for key, leaf in ragged.items():
            path, picked, server = (*self._path, key), self._picked(index), self._medium
            numbers = [picked] if isinstance(picked, int) else picked or []
            rows = server.read_spans([(path, leaf, *server.member(leaf, n)) for n in numbers])
            if len({row.shape for row in rows}) != 1:
                raise server.ragged(path)
            value = rows[0] if isinstance(picked, int) else torch.stack(rows, server.dim)
            entries[key] = value.to(self._device)
        return {key: entries[key] for key in listing}

    def _outline(self, key: str) -> Any:
        if self._ragged(key):
            raise self._medium.ragged((*self._path, key))
        return self._peek(key)

    def _peek_at(self, key: str, index: Index) -> Any:
        return self._read_at(key, index) if self._ragged(key) else super()._peek_at(key, index)

    def _write(self, key: str, index: Any, value: Any) -> None:
        leaf, path, server = self._ragged(key), (*self._path, key), self._medium
        if leaf is None:
            super()._write(key, index, value)
            return
        if not isinstance(number := self._picked(index), int):
            raise server.ragged(path)
        shape, spans = server.member(leaf, number)
        block = torch.empty(shape, dtype=leaf.dtype, device="cpu")
        block[...] = value.detach() if isinstance(value, Tensor) else value
        server.write_spans(path, leaf, spans, block)

    def _parts_at(self, index: Index, *others: Any) -> Iterable[tuple[Any, ...]]:
        if not any(isinstance(sort, Leaf) and sort.shapes for sort in self._listing().values()):
            return super()._parts_at(index, *others)
        dim, size = self._medium.dim, self._batch_size
        where, parts = route(index, dim, size[dim]), []
        for (number, inner), *pieces in zip(where.picks, *(cut(x, where) for x in others)):
            at = (*[ALL] * dim, number)
            parts.append((Window(self, at, *selection(at, size, self._names)), inner, *pieces))
        return parts


def _columns(stack: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """The layout of each nested tensordict, the members' tensors for each leaf, and the rest."""
    members = stack._unwrapped().tensordicts
    for key in dict.fromkeys(itertools.chain.from_iterable(m._keys() for m in members)):
        here, values = (*path, key), [member._get(key) for member in members]
        if any(value is None for value in values):
            raise ValueError(f"Cannot store {here!r}, which only some members have.")
        if isinstance(values[0], (Node, BatchExempt)):
            value = stack._get(key)
            if is_branch(value):
                # Members may differ in the further batch dimensions of a nested tensordict.
                model = stack if -1 in value._batch_size else value
                yield here, Layout(model._batch_size, model._names)
                yield from _columns(value, here)
            else:
                yield here, value
        elif len({getattr(value, "dtype", None) for value in values}) > 1:
            raise TypeError(f"Cannot store {here!r}, in whose dtype the members differ.")
        else:
            yield here, values
