"""What `get` gives for a missing key when the call names no default."""

from __future__ import annotations

import os
import warnings
from typing import Any

from ..._core.keys import Key
from ..._core.node import NO_DEFAULT, UNSET, Node
from ..._core.trees import missing

_FALSE = ("0", "false", "f", "no", "n", "off")
_to_none = os.environ.get("TD_GET_DEFAULTS_TO_NONE", "1").lower() not in _FALSE


def absent(node: Node, key: Key, default: Any) -> Any:
    """What reading the missing `key` gives."""
    if default is NO_DEFAULT or (default is UNSET and not _to_none):
        raise missing(node, key)
    return None if default is UNSET else default


def get_defaults_to_none(set_to_none: bool = True) -> bool:
    """Return whether `get` gives `None` for a missing key."""
    _warn("get_defaults_to_none")
    return _to_none


def set_get_defaults_to_none(set_to_none: bool = True) -> None:
    """Choose whether `get` gives `None` or raises for a missing key."""
    global _to_none
    _warn("set_get_defaults_to_none")
    _to_none = bool(set_to_none)


def _warn(name: str) -> None:
    message = f"{name}() is deprecated and goes in 0.17. To raise for a missing key, use td[key]."
    warnings.warn(message, DeprecationWarning, stacklevel=3)
