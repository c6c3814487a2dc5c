"""Classes with given fields, for the kinds that declare theirs."""

import zlib
from collections.abc import Callable
from typing import Any

_classes: dict[tuple[Any, frozenset[str]], Any] = {}


def record_class(define: Callable[[str, dict[str, Any]], type], fields: tuple[str, ...]) -> Any:
    """One class for each set of fields, so that two containers with the same keys can be mixed."""
    key = (define, frozenset(fields))
    if key not in _classes:
        # The name is the same in every process, so that one rank can name the class to another.
        name = f"Record{zlib.crc32(repr([define.__module__, sorted(fields)]).encode())}"
        body = {"__annotations__": dict.fromkeys(fields, Any), "__module__": __name__}
        # Pickle finds a class by its module and name.
        _classes[key] = globals()[name] = define(name, body)
    return _classes[key]
