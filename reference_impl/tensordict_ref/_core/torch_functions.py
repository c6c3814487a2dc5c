"""`torch.stack(tds)`, `torch.cos(td)` and the other torch functions that take tensordicts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .node import Node

F = TypeVar("F", bound=Callable[..., Any])
HANDLERS: dict[Callable[..., Any], Callable[..., Any]] = {}


def implements(*functions: Callable[..., Any]) -> Callable[[F], F]:
    """Have the decorated function answer these torch functions."""

    def register(handler: F) -> F:
        HANDLERS.update(dict.fromkeys(functions, handler))
        return handler

    return register


def twin(function: Callable[..., Any], method: str, **renamed: str) -> None:
    """Have `function(td, ...)` call `td.method(...)`, which calls some keywords otherwise."""

    def handler(input: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(input, Node):
            return NotImplemented
        if renamed:
            kwargs = {renamed.get(name, name): value for name, value in kwargs.items()}
        return getattr(input, method)(*args, **kwargs)

    HANDLERS[function] = handler
