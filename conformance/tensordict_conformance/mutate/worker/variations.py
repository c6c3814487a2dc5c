"""Richer arguments than a check gave, to learn whether a fault that it never met would matter."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from .observe import is_container


def _named(container: Any) -> Any:
    container.names = [f"dim{number}" for number in range(len(container.batch_size))]
    return container


def _nested(container: Any) -> Any:
    return container.set("further", container.clone())


VARIATIONS: dict[str, Callable[[Any], Any]] = {
    "drop-names": _named,
    "drop-lock": lambda container: container.lock_(),
    "drop-device": lambda container: container.to("cpu"),
    "skip-nested": _nested,
    "reorder-keys": _nested,
}


def varied(value: Any, fault: str) -> Any:
    """The arguments, in which each container has what the fault acts on, if it can."""
    if type(value) in (list, tuple):
        return type(value)(varied(item, fault) for item in value)
    if type(value) is dict:
        return {key: varied(item, fault) for key, item in value.items()}
    with contextlib.suppress(Exception):
        if is_container(value):
            return VARIATIONS[fault](value)
    return value
