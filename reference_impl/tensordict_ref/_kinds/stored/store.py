"""A tensordict on a Redis server."""

from __future__ import annotations

import json
import pkgutil
import sys
import uuid
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from torch import Size, dtype

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.dims import as_size
from ..._core.index import Index
from ..._core.keys import Key, Path
from ..._core.leaves import is_tensorclass
from ..._core.node import Node
from ..._core.options import deprecated
from ..._io.media.medium import Layout
from ..._io.media.redis_client import described
from ..._io.media.server import Server
from ..._ops.creation import blank_from
from .node import encoded
from .redis_node import OnServer, one_step

STORE_BACKENDS = Literal["redis", "dragonfly"]
_NO_LAYOUT = ("device", "tensorclass")


class Store(OnServer):
    """What the two stores have in common."""

    _server_class: ClassVar[type[Server]] = Server

    @classmethod
    def _connect(
        cls,
        backend: str,
        prefix: str,
        *,
        client: Any = None,
        td_id: str | None = None,
        # Metadata is read at each access, since another process may have changed it.
        cache_metadata: bool = True,
        allow_pickle: bool | None = None,
        **address: Any,
    ) -> Any:
        td_id = str(uuid.uuid4()) if td_id is None else td_id
        server = cls._server_class(backend, prefix, td_id, *described(client, address))
        server.allow_pickle = allow_pickle
        return server

    @classmethod
    def _reconnect(cls, field: str, *arguments: Any, **options: Any) -> tuple[Any, dict[str, str]]:
        """The medium and header of a store that exists. Stores of this class have that field."""
        server = cls._connect(*arguments, **options)
        header = server.in_one_step(server.header)
        if field not in header:
            server.close()
            raise KeyError(f"There is no {cls.__name__} as {server.where} ({server.namespace}*).")
        return server, header

    def _resume(self, server: Server, batch_size: Size, device: Device) -> Self:
        stored = server.layout(())
        names = stored.names if stored and stored.batch_size == batch_size else None
        return self._attach(server, (), Layout(batch_size, names), device)

    def _join(self, server: Server, batch_size: Size, device: Device, header: Any) -> None:
        """Become a new store, or the one that `header` describes. That keeps its entries."""
        self._resume(server, batch_size, device_of(header, device))
        own = {name: str(value) for name, value in self._header().items()}
        stored = {name: text for name, text in header.items() if name not in _NO_LAYOUT}
        wanted = {name: text for name, text in own.items() if name not in _NO_LAYOUT}
        if wanted.items() <= stored.items():
            return
        if not self._keys():
            server.publish((), [], own)
        elif stored:
            raise ValueError(
                f"There are entries in {server.where}, which has {_listed(stored)} and not "
                f"{_listed(wanted)}. Connect with from_store, or pass another td_id."
            )
        else:
            server.save_header(own)

    def _publish(self, records: list[tuple[Path, Any]], **header: str) -> Self:
        """Put these entries in the place of all that the server holds under this `td_id`."""
        server, everything = self._medium, [((), self._layout), *records]
        server.in_one_step(lambda: server.publish((), everything, self._header() | header))
        return self

    def _header(self) -> dict[str, Any]:
        return {"device": "" if self._device is None else str(self._device)}

    @property
    def _td_id(self) -> str:
        return self._medium.td_id

    def _details(self) -> dict[str, Any]:
        return {}

    def __repr__(self) -> str:
        """Describe the structure, without the values of the tensors."""
        fields = {
            "keys": "(closed)" if self._medium.closed else self._keys(),
            "batch_size": self._batch_size,
            **self._details(),
            "device": self._device,
            "backend": repr(self._medium.label),
            "td_id": repr(self._td_id),
        }
        lines = ",\n".join(f"    {name}={value}" for name, value in fields.items())
        return f"{type(self).__name__}(\n{lines})"

    @one_step
    def clear_redis(self) -> None:
        """Delete from the server all that belongs to this store."""
        self._medium.check()
        self._medium.replace(self._path, [])
        self._nested.clear()
        if not self._path:
            self._medium.cleared = self._header()

    def close(self) -> None:
        """Close the connection, and leave the data on the server."""
        self._medium.close()

    def to_local(self) -> builtin.TensorDictBase:
        """Return a copy of the data in this process."""
        deprecated(f"{type(self).__name__}.to_local()", "Use to_tensordict().")
        return self.to_tensordict()


class TensorDictStore(Store):
    """A tensordict that reads and writes its entries on a Redis server."""

    def __init__(
        self,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        batch_size: Sequence[int] | None = None,
        device: Device = None,
        client: Any = None,
        td_id: str | None = None,
        cache_metadata: bool = True,
        **redis_kwargs: Any,
    ) -> None:
        given = None if batch_size is None else as_size(batch_size)
        address = located(host, port, db, unix_socket_path, redis_kwargs)
        server = self._connect(backend, prefix, client=client, td_id=td_id, **address)

        def join() -> None:
            header = server.header()
            self._join(
                server, _batch_size(server, header) if given is None else given, device, header
            )

        server.in_one_step(join)

    def _header(self) -> dict[str, Any]:
        return super()._header() | {"batch_size": json.dumps(list(self._batch_size))}

    def _gives_window(self, index: Index) -> bool:
        return False

    @classmethod
    def from_tensordict(
        cls,
        td: Any,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        device: Device = None,
        **kwargs: Any,
    ) -> builtin.TensorDictBase:
        """Copy a tensordict to a server, and return the store that holds the copy."""
        if not isinstance(td, Node):
            raise TypeError(f"Expected a tensordict, and got a {type(td).__name__}.")
        options = located(host, port, db, unix_socket_path, kwargs)
        options |= {"backend": backend, "prefix": prefix}
        if isinstance(td, builtin.LazyStackedTensorDict):
            return builtin.LazyStackedTensorDictStore.from_lazy_stack(td, device=device, **options)
        server = cls._connect(**options)
        layout = Layout(td._batch_size, td._names)
        self = cls.__new__(cls)._attach(
            server, (), layout, td._device if device is None else device
        )
        records = [r for key, value in td._items() for r in encoded(server, (key,), value)]
        if is_tensorclass(td):
            return self._publish(
                records, tensorclass=f"{type(td).__module__}.{type(td).__qualname__}"
            )
        return self._publish(records)

    @classmethod
    def from_dict(  # type: ignore[override]
        cls,
        input_dict: Mapping[Any, Any] | Node,
        *,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        auto_batch_size: bool = False,
        batch_size: Sequence[int] | None = None,
        device: Device = None,
        batch_dims: int | None = None,
        names: Sequence[str | None] | None = None,
        **kwargs: Any,
    ) -> Any:
        """Copy the entries of a dict to a server, and return the store that holds them."""
        if batch_size is not None and batch_dims is not None:
            raise ValueError("Pass either batch_size or batch_dims, and not both.")
        if isinstance(input_dict, Node) and batch_size is None:
            batch_size, names = input_dict._batch_size, names or input_dict._names
        source = builtin.TensorDict(input_dict, batch_size).copy()
        if batch_size is None and (auto_batch_size or batch_dims is not None):
            source.auto_batch_size_(batch_dims)
        if names is not None:
            source.names = list(names)
        options = located(host, port, db, unix_socket_path, kwargs)
        return cls.from_tensordict(source, backend=backend, prefix=prefix, device=device, **options)

    @classmethod
    def from_schema(
        cls,
        schema: Mapping[Key, tuple[Sequence[int], dtype]],
        *,
        batch_size: Sequence[int] | None = None,
        backend: STORE_BACKENDS = "redis",
        host: str = "localhost",
        port: int = 6379,
        db: int = 0,
        unix_socket_path: str | None = None,
        prefix: str = "tensordict",
        device: Device = None,
        **kwargs: Any,
    ) -> Any:
        """Allocate zeros on a server, from the shape and dtype of each entry."""
        source = blank_from(schema, as_size(batch_size))
        options = located(host, port, db, unix_socket_path, kwargs)
        return cls.from_tensordict(source, backend=backend, prefix=prefix, device=device, **options)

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
        tensorclass_cls: type | str | None = None,
        **kwargs: Any,
    ) -> builtin.TensorDictBase:
        """Connect to a store that is on a server already."""
        options = located(host, port, db, unix_socket_path, kwargs)
        server, header = cls._reconnect("batch_size", backend, prefix, td_id=td_id, **options)
        self = cls.__new__(cls)._resume(
            server, _batch_size(server, header), device_of(header, device)
        )
        if tensorclass_cls is None and (name := header.get("tensorclass")):
            tensorclass_cls = name if server.allow_pickle else _imported(name)
            if tensorclass_cls is None:
                raise ImportError(
                    f"The class {name!r} of {server.where} is not imported, and importing it would "
                    "run code. Import it first, or pass tensorclass_cls or allow_pickle=True."
                )
        return _tensorclass(tensorclass_cls).from_tensordict(self) if tensorclass_cls else self


def located(host: str, port: int, db: int, socket: str | None, more: Any) -> dict[str, Any]:
    """The arguments that say where the server is, as the client and the stores take them."""
    return {"host": host, "port": port, "db": db, "unix_socket_path": socket, **more}


def device_of(header: dict[str, str], given: Device) -> Device:
    return (header.get("device") or None) if given is None else given


def _batch_size(server: Server, header: dict[str, str]) -> Size:
    with server.decoding(()):
        return Size(json.loads(header.get("batch_size", "[]")))


def _listed(header: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in header.items())


def _imported(name: str) -> type | None:
    """The class with that dotted name, if its module has been imported."""
    parts = name.split(".")
    for end in range(len(parts) - 1, 0, -1):
        found: Any = sys.modules.get(".".join(parts[:end]))
        for part in parts[end:]:
            found = getattr(found, "__dict__", {}).get(part)
        if isinstance(found, type):
            return found
    return None


def _tensorclass(given: type | str) -> Any:
    try:
        found = pkgutil.resolve_name(given) if isinstance(given, str) else given
    except (ImportError, AttributeError, ValueError) as error:
        raise ImportError(f"Cannot import the class {given!r}. Pass tensorclass_cls.") from error
    if not (isinstance(found, type) and is_tensorclass(found)):
        raise TypeError(f"{given!r} is no tensorclass.")
    return found
