"""`with td.method(...) as result:`, which does something when the block ends."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from .builtin import T
from .node import Node


def on_exit(result: T, source: Node, action: Callable[..., object], *arguments: Any) -> T:
    """Have a `with` block on `result` end in `action(source, result, failed, *arguments)`."""
    # A strong reference would keep every earlier result of a chain of calls alive.
    result._pending = (weakref.ref(source), action, arguments)
    return result


def write_back(source: Any, entries: Any) -> None:
    """Give `source` what a block has made of it. A locked one takes it into its own tensors."""
    (source.update_ if source._locked else source.update)(entries)
