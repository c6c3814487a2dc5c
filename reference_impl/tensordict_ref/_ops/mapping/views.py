"""Listing keys, values and items, and questions about the shape of the tree."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Set
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, overload

from torch import Tensor

from ..._core.builtin import T
from ..._core.keys import Key, Path, as_path, not_a_key, try_path
from ..._core.leaves import IsLeaf, default_is_leaf, is_branch
from ..._core.node import UNSET, Node
from ..._core.trees import default_for, exists, holder_of, holds_data

if TYPE_CHECKING:
    from collections.abc import KeysView as _Keys
else:
    _Keys = Set  # `KeysView` would add an `__init__`.


class KeyView(_Keys[Any]):
    """The top-level keys of a tensordict as they are at each use."""

    __slots__ = ("_node",)
    _node: Node
    _nested = False

    if TYPE_CHECKING:

        def __init__(self) -> None: ...

    @classmethod
    def _from_iterable(cls, keys: Iterable[Any]) -> set[Any]:
        return set(keys)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._node._keys())

    def __reversed__(self) -> Iterator[Any]:
        return reversed(list(self))

    def __len__(self) -> int:
        return len(self._node._keys())  # type: ignore[arg-type]

    def __contains__(self, key: Any) -> bool:
        node = self._node
        if isinstance(key, str):
            return node._has(key)
        path = try_path(key)
        if not path:
            raise TypeError(not_a_key(key))
        if self._nested or len(path) == 1:
            return exists(node, path)
        if node._has_members() and exists(node, path):
            message = f"From 0.17, {key!r} is to be found only in keys(include_nested=True)."
            warnings.warn(message, FutureWarning, stacklevel=2)
            return True
        return False

    def __repr__(self) -> str:
        return f"KeyView({list(self)})"


class _ChosenKeys(KeyView):
    """Also the nested keys, or only those of leaves."""

    __slots__ = ("_is_leaf", "_nested")

    def __init__(self, nested: bool, is_leaf: IsLeaf | None) -> None:
        self._nested = nested
        self._is_leaf = is_leaf

    def __iter__(self) -> Iterator[Any]:
        return iter(self._collect(self._node, (), []))

    def __len__(self) -> int:
        return len(self._collect(self._node, None, []))

    def _collect(self, node: Node, prefix: Path | None, found: list[Key]) -> list[Key]:
        """Without a `prefix` no paths are built: `list(view)` first asks for the mere count."""
        is_leaf = self._is_leaf
        tensors = is_leaf is None or is_leaf is default_is_leaf or is_leaf(Tensor)
        for key, value in node._peek_classes():
            if type(value) is Tensor:
                wanted = tensors
            else:
                is_node = isinstance(value, Node)
                if is_node and self._nested and not value._is_non_tensor:
                    self._collect(value, None if prefix is None else prefix + (key,), found)
                is_usual = is_leaf is default_is_leaf
                wanted = not is_node if is_usual else is_leaf is None or is_leaf(type(value))
            if wanted:
                found.append(prefix + (key,) if prefix else key)
        return found


def _listed_items(node: Node, nested: bool, is_leaf: IsLeaf | None) -> Iterable[Any]:
    # An `is_leaf` that dependents use brings its own way through the tree.
    if nested and (walk := getattr(is_leaf, "walk", None)) is not None:
        return list(walk(node))
    found: list[Any] = []
    try:
        return _list_items(node, nested, is_leaf, (), found)
    except RuntimeError as error:
        # A lazy stack could not join a leaf, and the caller may stop before it gets there.
        return _then_raise(found, error)


def _list_items(
    node: Node, nested: bool, is_leaf: IsLeaf | None, prefix: Path, found: list[Any]
) -> list[Any]:
    is_usual = is_leaf is default_is_leaf
    for key, value in node._items():
        is_node = type(value) is not Tensor and isinstance(value, Node)
        if (not is_node) if is_usual else (is_leaf is None or is_leaf(type(value))):
            found.append((prefix + (key,) if prefix else key, value))
        if is_node and nested and not value._is_non_tensor:
            _list_items(value, nested, is_leaf, prefix + (key,), found)
    return found


def _then_raise(items: list[Any], error: Exception) -> Iterator[Any]:
    yield from items
    raise error


def _joined(key: Any) -> str:
    return key if isinstance(key, str) else ".".join(key)


def depth(node: Node) -> int:
    """The depth of the deepest leaf that all parts hold, or -1 if they share none."""
    deepest = -1
    for _, value in node._peek_classes():
        if not is_branch(value):
            deepest = max(deepest, 0)
        elif (below := depth(value)) >= 0:
            deepest = max(deepest, below + 1)
    return deepest


@overload
def keys(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: Literal[False] = False,
) -> KeyView: ...
@overload
def keys(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: Literal[True],
) -> list[Any]: ...
@overload
def keys(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: bool,
) -> KeyView | list[Any]: ...
def keys(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: bool = False,
) -> KeyView | list[Any]:
    """Return a view of the keys."""
    if include_nested or leaves_only:
        wanted = (is_leaf or default_is_leaf) if leaves_only else None
        view: KeyView = _ChosenKeys(include_nested, wanted)
    else:
        view = KeyView()  # An `__init__` would add a fifth to the cost of listing the keys.
    view._node = self
    return sorted(view, key=_joined) if sort else view


def items(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: bool = False,
) -> Iterable[tuple[Any, Any]]:
    """Iterate over the keys together with their values."""
    if not (include_nested or leaves_only or sort):
        return self._items()
    wanted = (is_leaf or default_is_leaf) if leaves_only else None
    items = _listed_items(self, include_nested, wanted)
    return iter(sorted(items, key=lambda item: _joined(item[0])) if sort else items)


def values(
    self: T,
    include_nested: bool = False,
    leaves_only: bool = False,
    is_leaf: IsLeaf | None = None,
    *,
    sort: bool = False,
) -> Iterable[Any]:
    """Iterate over the values."""
    if not (include_nested or leaves_only or sort):
        return self._values()
    items = self.items(include_nested, leaves_only, is_leaf, sort=sort)
    return map(itemgetter(1), items)


def __contains__(self: T, key: Key) -> bool:
    """Return whether there is an entry under a key, as in `key in td`."""
    if isinstance(key, str):
        return self._has(key)
    path = try_path(key)
    if not path:
        raise RuntimeError(not_a_key(key))
    return exists(self, path)


def entry_class(self: T, key: Key) -> type:
    """Return the class of the entry under a key."""
    path = as_path(key)
    holder = holder_of(self, path, strict=True)
    if holder is None or not holder._has(path[-1]):
        return type(default_for(self, key, UNSET))
    return type(holder._peek(path[-1]))


def is_empty(self: T) -> bool:
    """Return whether the tensordict holds no data at any depth."""
    return not holds_data(self)
