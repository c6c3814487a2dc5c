"""Lazy stacks."""

from typing import Any


def __getattr__(name: str) -> Any:
    # Upstream's pickles look for the class here. It cannot be imported before the base classes.
    if name != "LazyStackedTensorDict":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .stack import LazyStackedTensorDict

    return LazyStackedTensorDict
