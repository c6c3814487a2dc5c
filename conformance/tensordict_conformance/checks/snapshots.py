"""What a relation compares: every fact about a value. Failure scripts copy from here."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np
import torch

from .prelude import batch, entries, leaf_of

__all__ = ["assert_alike", "building", "entries", "plain_case", "snapshot"]

Facts = dict[tuple[tuple[Any, ...], str], Any]
_SIMPLE = (str, bytes, int, float, complex, type(None), torch.dtype, torch.device, type)


class Difference(AssertionError):
    """A fact that is not as in the plain case."""

    def __init__(self, what: str, expected: Any, actual: Any) -> None:
        self.what, self.expected, self.actual = what, repr(expected), repr(actual)
        super().__init__(f"{what}\nexpected: {expected!r}\nactual: {actual!r}")


class CannotBuild(Exception):
    """The backend cannot build the situation, so the call was not tried."""


@contextlib.contextmanager
def building() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise CannotBuild from error


@contextlib.contextmanager
def plain_case() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note("This is the plain case, which must succeed.")
        raise


def snapshot(value: Any, read: Callable[[Any], Any] | None = None) -> Facts:
    """The facts about `value` and all that it holds, by path and name.

    `read` replaces each tensor before it is recorded.
    """
    facts: Facts = {}
    _record(facts, (), value, read)
    return facts


def _record(facts: Facts, path: tuple[Any, ...], value: Any, read: Any) -> None:
    if isinstance(value, np.ndarray | np.generic):
        value = _from_numpy(value)
    if read and isinstance(value, torch.Tensor):
        value, read = read(value), None
    if isinstance(value, torch.Tensor):
        _record_tensor(facts, path, value)
        return
    if _is_simple(value):
        facts[path, "values"] = _collapsed(value)
        return
    children: dict[Any, Any]
    if isinstance(value, list | tuple):
        children = dict(zip(getattr(value, "_fields", range(len(value))), value))
    elif isinstance(value, dict):
        children = value
    elif (found := entries(value)) is not None:
        children = found
        facts[path, "batch size"] = batch(value)
        facts[path, "names"] = list(getattr(value, "names", ()))
        facts[path, "device"] = str(getattr(value, "device", None))
        facts[path, "lock"] = getattr(value, "is_locked", None)
        facts[path, "class"] = type(value).__name__
    else:
        leaf = leaf_of(value)
        if isinstance(leaf, torch.Tensor):
            _record_tensor(facts, path, leaf)
            return
        if leaf is not value:
            facts[path, "rows"] = batch(value)
        facts[path, "values"] = _collapsed(leaf)
        return
    facts[path, "keys"] = sorted(children, key=repr)
    facts[path, "order"] = list(children)
    for key, child in children.items():
        _record(facts, (*path, key), child, read)


def _from_numpy(array: Any) -> Any:
    if array.dtype.names:
        return {name: array[name] for name in array.dtype.names}
    return torch.from_numpy(np.array(array)) if array.dtype.kind in "biufc" else array.tolist()


def _record_tensor(facts: Facts, path: tuple[Any, ...], tensor: torch.Tensor) -> None:
    facts[path, "dtype"] = tensor.dtype
    facts[path, "gradient"] = tensor.requires_grad
    if tensor.is_nested:
        facts[path, "values"] = [row.tolist() for row in tensor.unbind()]
        return
    facts[path, "shape"] = list(tensor.shape)
    if not tensor.is_meta:
        facts[path, "values"] = (
            tensor if tensor.layout == torch.strided else tensor.to_dense()
        ).tolist()


def _is_simple(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_simple, value))
    return isinstance(value, _SIMPLE)


def _collapsed(value: Any) -> Any:
    """An object that stands for all rows reads the same as that object in each row."""
    if not isinstance(value, list):
        return value
    rows = [_collapsed(row) for row in value]
    alike = rows and all(not isinstance(row, list) and repr(row) == repr(rows[0]) for row in rows)
    return rows[0] if alike else rows


def assert_alike(
    actual: Facts, expected: Facts, ignored: Collection[str] = (), exact: bool = True
) -> None:
    """Raise at the first fact that differs. Numbers must agree to the bit, if `exact`."""
    # A wrong value matters more than what describes it, so it is reported first.
    differing = [
        (fact in ("names", "device", "lock", "class", "order", "gradient"), path, fact)
        for (path, fact), wanted in expected.items()
        if fact not in ignored
        and ((path, fact) in actual or fact != "rows")
        and not _same(actual.get((path, fact), "(nothing)"), wanted, fact, exact)
    ]
    if differing:
        _, path, fact = min(differing, key=lambda found: found[0])
        place = "".join(f"[{key!r}]" if depth else str(key) for depth, key in enumerate(path))
        found = actual.get((path, fact), "(nothing)")
        raise Difference(f"Wrong {fact} at {place or 'the top'}", expected[path, fact], found)


def _same(actual: Any, expected: Any, fact: str, exact: bool) -> bool:
    if fact != "values":
        return bool(actual == expected)
    # Unlike `==`, the printed forms tell -0.0 from 0.0, and NaN is equal to itself.
    if repr(actual) == repr(expected):
        return True
    if isinstance(actual, list) != isinstance(expected, list):
        # An object that stands for no rows may be read as itself, or as a list of none.
        return not repr(actual if isinstance(actual, list) else expected).strip("[], ")
    try:
        return not exact and bool(np.allclose(actual, expected, 1e-5, 1e-6, equal_nan=True))
    except (TypeError, ValueError):
        return False
