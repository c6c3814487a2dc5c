"""A lazy stack on a Redis server. Each leaf is one string, which holds member after member."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import torch
from torch import Size

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.dims import as_size, resolve_dim, with_dim, without_dims
from ..._core.index import ALL, Index, selection
from ..._core.keys import Path
from ..._core.leaves import is_branch
from ..._core.node import BatchExempt, Node
from ..._io.media.medium import Layout, Leaf
from ..._io.media.server import Reading
from ..._io.media.stack_server import StackServer
from ..lazy.routes import cut, route
from .node import encoded
from .store import STORE_BACKENDS, Store, device_of, located


class LazyStackedTensorDictStore(Store):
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
        size = with_dim(inner, dim, count)
        server.in_one_step(lambda: self._join(server, size, device, server.header()))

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
        if not isinstance(lazy_td, builtin.LazyStackedTensorDict):
            raise TypeError(f"Expected a lazy stack, and got a {type(lazy_td).__name__}.")
        if -1 in lazy_td._batch_size:
            raise ValueError("Members that differ in their batch size cannot be stored.")
        columns = list(_columns(lazy_td, ()))
        server = cls._connect(backend, prefix, **located(host, port, db, unix_socket_path, kwargs))
        server.dim = lazy_td.stack_dim
        records: list[tuple[Path, Any]] = []
        for path, value in columns:
            if isinstance(value, Layout):
                records.append((path, value))
            elif isinstance(value, list):
                records.append((path, server.encode_members(value)))
            else:
                records += encoded(server, path, value)
        layout = Layout(lazy_td._batch_size, lazy_td._names)
        device = lazy_td._device if device is None else device
        return cls.__new__(cls)._attach(server, (), layout, device)._publish(records)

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
        return self._medium.picked(index, self._batch_size[self._medium.dim])

    def _gives_window(self, index: Index) -> bool:
        return isinstance(self._picked(index), int)

    def _ragged(self, key: str) -> Leaf | None:
        leaf = self._sort(key)
        return leaf if isinstance(leaf, Leaf) and leaf.shapes else None

    def _ask_tensor(self, reading: Reading, key: str, leaf: Leaf, index: Any) -> Any:
        numbers = self._picked(index) if leaf.shapes else None
        if not (leaf.shapes and isinstance(numbers, list)):
            return super()._ask_tensor(reading, key, leaf, index)
        server, path = self._medium, (*self._path, key)
        if len({tuple(leaf.shapes[number]) for number in numbers}) != 1:
            raise server.ragged(path)
        front = (ALL,) * server.dim
        rows = [server.ask_tensor(reading, path, leaf, ((*front, n),)) for n in numbers]
        return lambda: torch.stack([row() for row in rows], server.dim)

    def _outline_of(self, key: str) -> Any:
        if self._ragged(key):
            raise self._medium.ragged((*self._path, key))
        return super()._outline_of(key)

    def _peek_at(self, key: str, index: Index) -> Any:
        return self._read_at(key, index) if self._ragged(key) else super()._peek_at(key, index)

    def _parts_at(self, index: Index, *others: Any) -> Iterable[tuple[Any, ...]]:
        if not any(isinstance(sort, Leaf) and sort.shapes for sort in self._listing().values()):
            return super()._parts_at(index, *others)
        dim, size = self._medium.dim, self._batch_size
        where, parts = route(index, dim, size[dim]), []
        for (number, inner), *pieces in zip(where.picks, *(cut(x, where) for x in others)):
            at = (*[ALL] * dim, number)
            parts.append((self._window(at, *selection(at, size, self._names)), inner, *pieces))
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
        elif any(x.is_nested or x.is_meta or x.layout is not torch.strided for x in values):
            raise RuntimeError(f"Cannot store {here!r}: only dense tensors with data are stored.")
        else:
            yield here, values
