"""What `get` gives for a missing key when the call names no default."""

from __future__ import annotations

import warnings

from ..._core import options


def get_defaults_to_none(set_to_none: bool = True) -> bool:
    """Return whether `get` gives `None` for a missing key."""
    _warn("get_defaults_to_none")
    return options.get_defaults_to_none


def set_get_defaults_to_none(set_to_none: bool = True) -> None:
    """Choose whether `get` gives `None` or raises for a missing key."""
    _warn("set_get_defaults_to_none")
    options.get_defaults_to_none = bool(set_to_none)


def _warn(name: str) -> None:
    message = f"{name}() is deprecated and goes in 0.17. To raise for a missing key, use td[key]."
    warnings.warn(message, DeprecationWarning, stacklevel=3)
