"""The container: nested entries, a batch size and a lock. The other topics build on this."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

Path = tuple[str, ...]
Size = tuple[int, ...]
MISSING: Any = object()


def path_of(key: Any) -> Path:
    """The strings of a key, such as `("arm", ("angle",))`. Anything else gives `()`."""
    if isinstance(key, str):
        return (key,)
    parts = [path_of(part) for part in key] if isinstance(key, tuple) else []
    return sum(parts, ()) if all(parts) else ()


def checked_path(key: Any, error: type[Exception] = KeyError) -> Path:
    if not (path := path_of(key)):
        raise error(f"{key!r} is not a string or a tuple of strings")
    return path


def size_of(sizes: Any) -> Size:
    try:
        return tuple(map(operator.index, sizes if np.ndim(sizes) else [sizes]))
    except TypeError:
        raise ValueError(f"{sizes!r} is not a size") from None


class Tree:
    xp: Any = np
    array_type: type = np.ndarray

    def __init__(self, source: Any = None, batch_size: Any = None, **entries: Any) -> None:
        if source is not None and entries:
            raise ValueError("give the entries either in a mapping or as keywords")
        if not isinstance(source, Mapping | Tree | None):
            raise ValueError(f"the source must be a mapping, not {type(source).__name__}")
        self._batch_size = () if batch_size is None else size_of(batch_size)
        self._entries: dict[str, Any] = {}
        self._is_locked = False
        self._locked_by: WeakValueDictionary[int, Tree] = WeakValueDictionary()
        for key, value in (entries if source is None else dict(_pairs(source))).items():
            self.set(key, value)

    # Entries.

    def get(self, key: Any, default: Any = MISSING) -> Any:
        value: Any = self
        for name in checked_path(key):
            if not isinstance(value, Tree) and default is MISSING:
                raise ValueError(f"{key!r} leads through an array")
            if not isinstance(value, Tree) or name not in value._entries:
                return None if default is MISSING else default
            value = value._entries[name]
        return value

    def set(self, key: Any, item: Any, inplace: bool = False) -> Self:
        first, *rest = checked_path(key)
        old = self._entries.get(first)
        if rest and isinstance(old, Tree):
            old.set(tuple(rest), item, inplace)
        elif rest and old is not None:
            raise KeyError(f"{key!r} leads through an array")
        elif inplace and old is not None:
            _copy_into(old, self._admitted(first, item))
        else:
            self._check_unlocked()
            self._entries[first] = self._admitted(first, {tuple(rest): item} if rest else item)
        return self

    def _admitted(self, key: str, value: Any) -> Any:
        """The value as it is stored: an array or a tensordict that starts with the batch size."""
        if isinstance(value, Tree) and value.shape[: self.ndim] == self.shape:
            return value
        if fields := getattr(getattr(value, "dtype", None), "names", None):  # An array of records.
            value = {field: value[field].copy() for field in fields}
        if isinstance(value, Mapping | Tree):
            return type(self)(value, self.shape)
        array = self._as_array(value)
        if array.shape[: self.ndim] != self.shape:
            raise RuntimeError(f"{key!r} has the shape {array.shape} in a batch of {self.shape}")
        return array

    def _as_array(self, value: Any) -> Any:
        array = self.xp.asarray(value)
        if array.dtype.kind not in "biufc":
            raise TypeError(f"only numbers can be stored, not {value!r}")
        is_python = not hasattr(value, "dtype")  # The spec stores Python's floats in 32 bits.
        return array.astype("float32") if is_python and array.dtype == "float64" else array

    def _leaves(self) -> Iterator[tuple[Path, Any]]:
        for key, value in self._entries.items():
            if isinstance(value, Tree):
                yield from (((key, *path), leaf) for path, leaf in value._leaves())
            else:
                yield (key,), value

    def _map(self, function: Callable[..., Any], size: Size, *others: Tree) -> Self:
        """A tensordict of batch size `size`, with `function(leaf, *the others' leaves)`."""
        for other in others:
            if unmatched := self._entries.keys() ^ other._entries.keys():
                raise KeyError(f"only one of the tensordicts has the keys {sorted(unmatched)}")
        result = type(self)(batch_size=size)
        for key, value in self._entries.items():
            twins = [other._entries[key] for other in others]
            if any(isinstance(twin, Tree) != isinstance(value, Tree) for twin in twins):
                raise KeyError(f"{key!r} is an array in only one of the tensordicts")
            if isinstance(value, Tree):  # It may have further batch dimensions.
                result.set(key, value._map(function, size + value.shape[self.ndim :], *twins))
                continue
            try:
                result.set(key, function(value, *twins))
            except ValueError as error:  # NumPy's class for shapes that do not fit.
                raise RuntimeError(f"under {key!r}: {error}") from None
        return result

    def clone(self, recurse: bool = True) -> Self:
        return self._map(lambda leaf: leaf.copy() if recurse else leaf, self.shape)

    def copy(self) -> Self:
        return self.clone(recurse=False)

    # The batch size.

    @property
    def batch_size(self) -> Size:
        return self._batch_size

    @batch_size.setter
    def batch_size(self, sizes: Sequence[int]) -> None:
        size = size_of(sizes)
        for path, leaf in self._leaves():
            if leaf.shape[: len(size)] != size:
                raise RuntimeError(f"{path!r} has the shape {leaf.shape} in a batch of {size}")
        for node in self._children():
            if node.shape[: len(size)] != size:
                node.batch_size = size
        self._batch_size = size

    shape = batch_size
    ndim = batch_dims = property(lambda self: len(self._batch_size))

    def dim(self) -> int:
        return self.ndim

    def size(self, dim: int | None = None) -> Size | int:
        return self.shape if dim is None else self.shape[dim]

    def numel(self) -> int:
        return max(1, math.prod(self.shape))

    def __len__(self) -> int:
        return self.shape[0] if self.shape else 0

    def __bool__(self) -> bool:
        raise RuntimeError("a tensordict is neither true nor false")

    def _dim(self, dim: int, error: type[Exception] = IndexError, extra: int = 0) -> int:
        """`dim` counted from the front, which makes it the same dimension in every leaf."""
        if not -self.ndim - extra <= dim < self.ndim + extra:
            raise error(f"{dim} is not a dimension of the batch size {self.shape}")
        return operator.index(dim) % (self.ndim + extra)

    # The lock.

    @property
    def is_locked(self) -> bool:
        return self._is_locked

    @is_locked.setter
    def is_locked(self, locked: bool) -> None:
        self.lock_() if locked else self.unlock_()

    def lock_(self) -> Self:
        self._is_locked = True
        for child in self._children():
            child.lock_()._locked_by[id(self)] = self
        return self

    def unlock_(self) -> Self:
        nodes = {id(node): node for node in self._nodes()}
        if any(node._locked_by.keys() - nodes.keys() for node in nodes.values()):
            raise RuntimeError("a locked tensordict holds this one, or a part of it")
        for node in nodes.values():
            node._is_locked = False
            node._locked_by.clear()
        return self

    def _check_unlocked(self) -> None:
        if self._is_locked:
            raise RuntimeError("the tensordict is locked: call unlock_() first")

    def _locked_like(self, source: Tree) -> Self:
        return self.lock_() if source._is_locked else self

    def _children(self) -> list[Tree]:
        return [value for value in self._entries.values() if isinstance(value, Tree)]

    def _nodes(self) -> list[Tree]:
        return [self, *(node for child in self._children() for node in child._nodes())]


def _pairs(source: Any) -> Any:
    return (source._entries if isinstance(source, Tree) else source).items()


def _copy_into(old: Any, new: Any) -> None:
    if isinstance(old, Tree):
        for path, leaf in new._leaves():
            old.set(path, leaf, inplace=True)
    else:
        write(old, ..., new)


class ShapeError(RuntimeError, ValueError):
    """The spec has callers catch either class."""


def write(array: Any, index: Any, value: Any) -> None:
    try:
        array[index] = value
    except ValueError as error:
        raise ShapeError(str(error)) from None
