"""`torch.stack(tds)`, `torch.cos(td)` and the other torch functions that take tensordicts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import torch

from .node import Node

F = TypeVar("F", bound=Callable[..., Any])
HANDLERS: dict[Callable[..., Any], Callable[..., Any]] = {}


def dispatch(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Answer a call of a torch function that has a tensordict among its arguments."""
    handler = HANDLERS.get(function)
    if handler is not None:
        return handler(*args, **kwargs)
    # Such as `nested_compile_region`. These take any pytree, and need no help.
    if isinstance(function, torch._ops.HigherOrderOperator):
        with torch._C.DisableTorchFunctionSubclass():
            return function(*args, **kwargs)
    return NotImplemented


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
