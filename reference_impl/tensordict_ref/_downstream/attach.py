"""Adding an adapter to a class that does not know of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def member_of(cls: type, descriptor: Callable[[Any], Any] | None = None) -> Callable[[F], F]:
    """Make a function a method of `cls`, or what `descriptor` (such as `property`) makes of it."""

    def attach(function: F) -> F:
        setattr(cls, function.__name__, function if descriptor is None else descriptor(function))
        return function

    return attach
