"""The names that every check starts with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tensordict
import torch

from ..backends import Backend


class Reader:
    """Reads results through the plug-in's primitives, never through the backend's `==`."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def _tree(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        children = self._backend.children(value)
        if children is None:
            return convert(self._backend.leaf(value))
        return {key: self._tree(children[key], convert) for key in sorted(children)}

    def tree(self, td: Any) -> Any:
        """Nested dicts of the leaves, with sorted keys."""
        return self._tree(td, lambda leaf: leaf)

    def plain(self, td: Any) -> Any:
        """As `tree`, with tensors as lists."""
        return self._tree(td, lambda x: x.tolist() if isinstance(x, torch.Tensor) else x)

    def shapes(self, td: Any) -> Any:
        """As `tree`, with the shape of each tensor."""
        return self._tree(td, lambda x: list(x.shape) if isinstance(x, torch.Tensor) else x)

    def dtypes(self, td: Any) -> Any:
        """As `tree`, with the dtype of each tensor."""
        return self._tree(td, lambda x: x.dtype if isinstance(x, torch.Tensor) else x)

    def batch(self, td: Any) -> list[int]:
        """The batch size as a list."""
        return self._backend.batch_size(td)

    def assert_same(self, actual: Any, expected: Any, path: tuple[str, ...] = ()) -> None:
        """Same keys, and leaves of the same shape, dtype and values. Either may be a dict."""
        left, right = (
            v if type(v) is dict else self._backend.children(v) for v in (actual, expected)
        )
        if left is None and right is None:
            _assert_same_leaf(self._backend.leaf(actual), self._backend.leaf(expected), path)
            return
        assert left is not None and right is not None, f"at {path}: only one side is a leaf"
        assert left.keys() == right.keys(), f"at {path}: keys {sorted(left)} != {sorted(right)}"
        if type(actual) is not dict and type(expected) is not dict:
            sizes = self.batch(actual), self.batch(expected)
            assert sizes[0] == sizes[1], f"at {path}: batch size {sizes[0]} != {sizes[1]}"
        for key in left:
            self.assert_same(left[key], right[key], (*path, key))


def _assert_same_leaf(actual: Any, expected: Any, path: tuple[str, ...]) -> None:
    tensors = [isinstance(leaf, torch.Tensor) for leaf in (actual, expected)]
    if all(tensors):
        torch.testing.assert_close(
            actual, expected, equal_nan=True, msg=lambda m: f"at {path}: {m}"
        )
    else:
        assert not any(tensors) and actual == expected, f"at {path}: {actual!r} != {expected!r}"


def shares(first: torch.Tensor, second: torch.Tensor) -> bool:
    """Whether two tensors use the same storage."""
    return first.untyped_storage().data_ptr() == second.untyped_storage().data_ptr()


def count(*shape: int) -> torch.Tensor:
    """Floats 0, 1, 2, ... in that shape."""
    return torch.arange(float(torch.Size(shape).numel())).reshape(shape)


def names_for(backend: Backend, kind: str | None) -> dict[str, Any]:
    """The starting namespace of a check on `kind`."""

    def make(data: dict[Any, Any], batch_size: Sequence[int], **options: Any) -> Any:
        return backend.build(kind or "dense", data, list(batch_size), **options)

    def dense(data: dict[Any, Any], batch_size: Sequence[int], **options: Any) -> Any:
        return backend.build("dense", data, list(batch_size), **options)

    reader = Reader(backend)
    readers = ("tree", "plain", "shapes", "dtypes", "batch", "assert_same")
    factories = ("tensor", "zeros", "ones", "full", "arange", "rand", "randn")
    names = {"torch": torch, "np": np, "Path": Path, "tensordict": tensordict, "kind": kind}
    names |= {function.__name__: function for function in (make, dense, shares, count)}
    names |= {name: getattr(reader, name) for name in readers}
    names |= {name: getattr(torch, name) for name in factories}
    if hasattr(tensordict, "TensorDict"):
        names["TensorDict"] = tensordict.TensorDict
    return names
