"""A blocking Redis client, from what a user says of the server. That survives pickling."""

from __future__ import annotations

import inspect
import re
from typing import Any

from .medium import library

_FROM_CLIENT = re.compile(
    r"host|port|path|db|username|password|credential_provider|client_name|retry|ssl|ssl_.*"
    r"|socket_.*timeout"
)


def described(client: Any, address: dict[str, Any]) -> tuple[str | None, dict[str, Any]]:
    """The class of connection, if a client or a pool decides that, and the options for it.

    An asyncio client belongs to its own event loop, and no client can be pickled. So only its
    settings are used.
    """
    library("redis", "redis")
    if hasattr(client, "nodes_manager"):
        manager = client.nodes_manager
        options = _settings(manager.connection_kwargs | {"retry": getattr(client, "retry", None)})
        if "SSL" in getattr(manager.connection_kwargs.get("connection_class"), "__name__", ""):
            options["ssl"] = True
        nodes = [(node.host, node.port) for node in manager.startup_nodes.values()]
        return "cluster", options | {"nodes": nodes, "address_remap": manager.address_remap}
    pool = getattr(client, "connection_pool", None) or address.get("connection_pool")
    if pool is None:
        if client is not None:
            raise TypeError(
                f"client is a {type(client).__name__}. Pass a Redis, a RedisCluster, or what "
                "Sentinel.master_for returns."
            )
        return None, address
    options = _settings(pool.connection_kwargs)
    if not hasattr(pool, "sentinel_manager"):
        return pool.connection_class.__name__, options
    manager = pool.sentinel_manager
    watchers = [sentinel.connection_pool.connection_kwargs for sentinel in manager.sentinels]
    return "sentinel", options | {
        "sentinels": [(watcher["host"], watcher["port"]) for watcher in watchers],
        "sentinel_kwargs": _settings(manager.sentinel_kwargs),
        "min_other_sentinels": manager.min_other_sentinels,
        "service_name": pool.service_name,
        "is_master": pool.is_master,
        "ssl": "SSL" in pool.connection_class.__name__,
    }


def place_of(options: dict[str, Any]) -> str:
    """Where the server is, for messages."""
    if nodes := options.get("nodes") or options.get("sentinels"):
        return ", ".join(f"{host}:{port}" for host, port in nodes)
    socket = options.get("unix_socket_path") or options.get("path")
    return socket or f"{options.get('host')}:{options.get('port')}"


def connected(kind: str | None, options: dict[str, Any]) -> Any:
    """A client for what `described` gave."""
    redis = library("redis", "redis")
    options = _blocking(redis, options) | {"decode_responses": False}
    if kind is None:
        return redis.Redis(**options)
    if kind == "cluster":
        nodes = [redis.cluster.ClusterNode(*node) for node in options.pop("nodes")]
        return redis.RedisCluster(startup_nodes=nodes, **options)
    # A pool that is built by hand does not get the retries that a plain client has.
    options.setdefault("retry", inspect.signature(redis.Redis).parameters["retry"].default)
    if kind == "sentinel":
        sentinel = redis.Sentinel(
            options.pop("sentinels"),
            options.pop("min_other_sentinels"),
            _blocking(redis, options.pop("sentinel_kwargs")),
        )
        find = sentinel.master_for if options.pop("is_master") else sentinel.slave_for
        return find(**options)
    pool = redis.ConnectionPool(connection_class=getattr(redis.connection, kind), **options)
    return redis.Redis.from_pool(pool)


def _settings(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if _FROM_CLIENT.fullmatch(name) and (value is not None or name.endswith("timeout"))
    }


def _blocking(redis: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The options, with a retry policy for asyncio turned into the same one for blocking calls."""
    retry = options.get("retry")
    if retry is None or isinstance(retry, redis.retry.Retry):
        return options
    return options | {"retry": redis.retry.Retry(retry._backoff, retry._retries)}
