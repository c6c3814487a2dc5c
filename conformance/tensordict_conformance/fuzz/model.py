"""What the runner and the workers exchange. All of it is JSON."""

from __future__ import annotations

import math
from typing import Any, Literal, NotRequired, TypedDict

# For each path ("" is the root, "/n/c" a nested entry), its aspects: kind, shape, values, ...
Snapshot = dict[str, dict[str, Any]]
CONTAINERS = ("dense", "lazy", "tensorclass")
BUILD = "build"
# How the line starts whose result takes the place of `td`.
NEW = "old, td = td, "


class Step(TypedDict):
    """One statement over the variables `td`, `old` (the source of `td`), `other` and `out`."""

    # The id of a sample, `situations::NAME`, or `build`.
    operation: str
    code: str
    # A statement that binds `other` first.
    operand: NotRequired[str]
    # The spec says what `td` shares with `old`, so later writes are watched in both.
    watch: NotRequired[bool]
    # Plain torch can run `twin` on the rows' positions, or on each leaf.
    referee: NotRequired[Literal["rows", "leaves"]]
    twin: NotRequired[str]


class Outcome(TypedDict):
    """What a step left behind."""

    variables: dict[str, Snapshot]
    # The built-in classes of the error, most specific first. Empty if there was none.
    error: list[str]
    message: str


def same(first: Any, second: Any) -> bool:
    """Equality, up to the rounding that the order of a sum causes."""
    if first == second:
        return True
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(same, first, second))
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same(first[k], second[k]) for k in first)
    if isinstance(first, float) and isinstance(second, float):
        both_nan = math.isnan(first) and math.isnan(second)
        return both_nan or math.isclose(first, second, rel_tol=1e-5, abs_tol=1e-6)
    return False


def leaves_of(snapshot: Snapshot) -> Snapshot:
    return {path: node for path, node in snapshot.items() if node["kind"] not in CONTAINERS}


def is_sound(snapshot: Snapshot) -> bool:
    """Whether it could be read, each entry starts with its batch size, and names fit."""
    for path, node in snapshot.items():
        shape, parent = node.get("shape", []), snapshot.get(path.rpartition("/")[0], {})
        batch = parent.get("shape", []) if path else []
        if node["kind"] == "unreadable" or shape[: len(batch)] != batch:
            return False
        if ("names" in node and len(node["names"]) != len(shape)) or min(shape, default=0) < 0:
            return False
        if node["kind"] == "objects" and len(node["values"]) != math.prod(shape):
            return False
    return True
