"""The names that every check starts with. Failure scripts copy the ones that they use from here.

Results are read through the plug-in's primitives, never through the backend's own `==`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import tensordict
import torch
from torch import arange, full, ones, rand, randn, tensor, zeros

from ..backends import Backend
from ..backends.scope import lacked
from .redis_servers import redis_address, redis_server

__all__ = [
    "Path",
    "arange",
    "assert_same",
    "batch",
    "count",
    "dtypes",
    "full",
    "np",
    "ones",
    "plain",
    "rand",
    "randn",
    "redis_address",
    "redis_server",
    "shapes",
    "shares",
    "tensor",
    "tensordict",
    "torch",
    "tree",
    "zeros",
]

backend = Backend()  # A worker serves one plug-in, and puts it here.


def _tree(value: Any, convert: Callable[[torch.Tensor], Any]) -> Any:
    children = backend.children(value)
    if children is not None:
        return {key: _tree(children[key], convert) for key in sorted(children)}
    leaf = backend.leaf(value)
    return convert(leaf) if isinstance(leaf, torch.Tensor) else leaf


def tree(td: Any) -> Any:
    """Nested dicts of the leaves, with sorted keys."""
    return _tree(td, lambda leaf: leaf)


def plain(td: Any) -> Any:
    """As `tree`, with tensors as lists."""
    return _tree(td, lambda leaf: leaf.tolist())


def shapes(td: Any) -> Any:
    """As `tree`, with the shape of each tensor."""
    return _tree(td, lambda leaf: list(leaf.shape))


def dtypes(td: Any) -> Any:
    """As `tree`, with the dtype of each tensor."""
    return _tree(td, lambda leaf: leaf.dtype)


def entries(value: Any) -> dict[str, Any] | None:
    """The top-level entries of a container, or None for a leaf."""
    return backend.children(value)


def leaf_of(value: Any) -> Any:
    """A leaf as a tensor or a plain object."""
    return backend.leaf(value)


def batch(td: Any) -> list[int]:
    """The batch size as a list."""
    return backend.batch_size(td)


def assert_same(actual: Any, expected: Any, path: tuple[str, ...] = ()) -> None:
    """Same keys, and leaves of the same shape, dtype and values. Either may be a dict."""
    left, right = (v if type(v) is dict else backend.children(v) for v in (actual, expected))
    if left is None and right is None:
        _assert_same_leaf(backend.leaf(actual), backend.leaf(expected), path)
        return
    assert left is not None and right is not None, f"at {path}: only one side is a leaf"
    assert left.keys() == right.keys(), f"at {path}: keys {sorted(left)} != {sorted(right)}"
    if type(actual) is not dict and type(expected) is not dict:
        sizes = backend.batch_size(actual), backend.batch_size(expected)
        assert sizes[0] == sizes[1], f"at {path}: batch size {sizes[0]} != {sizes[1]}"
    for key in left:
        assert_same(left[key], right[key], (*path, key))


def _assert_same_leaf(actual: Any, expected: Any, path: tuple[str, ...]) -> None:
    tensors = [isinstance(leaf, torch.Tensor) for leaf in (actual, expected)]
    if all(tensors):
        torch.testing.assert_close(
            actual, expected, equal_nan=True, msg=lambda m: f"at {path}: {m}"
        )
    else:
        assert not any(tensors) and actual == expected, f"at {path}: {actual!r} != {expected!r}"


def shares(first: torch.Tensor, second: torch.Tensor) -> bool:
    """Whether two tensors use the same storage. A converted view has its own, inside the other."""
    low, high = sorted((x.untyped_storage() for x in (first, second)), key=lambda s: s.data_ptr())
    return high.data_ptr() - low.data_ptr() < max(1, low.nbytes() * bool(high.nbytes()))


def count(*shape: int) -> torch.Tensor:
    """Floats 0, 1, 2, ... in that shape."""
    return torch.arange(float(torch.Size(shape).numel())).reshape(shape)


def has(kind: str | None, trait: str) -> bool:
    """Whether the backend's `lacks` leaves the kind that trait."""
    return trait not in lacked(backend, kind)


def names_for(kind: str | None) -> dict[str, Any]:
    """The starting namespace of a check on `kind`."""

    def make(data: dict[Any, Any], batch_size: Sequence[int], **options: Any) -> Any:
        return backend.build(kind or "dense", data, list(batch_size), **options)

    def dense(data: dict[Any, Any], batch_size: Sequence[int], **options: Any) -> Any:
        return backend.build("dense", data, list(batch_size), **options)

    names = {name: globals()[name] for name in __all__}
    if hasattr(tensordict, "TensorDict"):
        names["TensorDict"] = tensordict.TensorDict
    return names | {"make": make, "dense": dense, "kind": kind, "has": partial(has, kind)}
