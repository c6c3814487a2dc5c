"""Faster answers of the dense container to the commonest calls.

Each serves only the plain case, with the base class's result, and leaves the rest to that class.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Self

import torch
from torch import Tensor

from .._core.collection import TensorDictBase
from .._core.keys import Key, Path
from .._core.node import NO_DEFAULT, Node
from .defaults import UNSET, absent
from .leaves import IsLeaf
from .values import admit, is_ready, unready_keys
from .views import KeyView


class _TopLevelKeys(KeyView):
    __slots__ = ()
    _node: Shortcuts

    def __iter__(self) -> Iterator[str]:
        return iter(self._node._data)

    def __len__(self) -> int:
        return len(self._node._data)

    def __contains__(self, key: Any) -> bool:
        return key in self._node._data if type(key) is str else super().__contains__(key)


class Shortcuts(TensorDictBase):
    _data: dict[str, Any]

    def _holder(self, key: Any) -> Any:
        """The dense node for the last part of a flat tuple, if dense nodes lead there."""
        if type(key) is not tuple or not key or type(key[-1]) is not str:
            return None
        node: Any = self
        for part in key[:-1]:
            node = node._data.get(part) if type(part) is str else None
            if not isinstance(node, Shortcuts):
                return None
        return node

    def _find(self, path: Path) -> Any:
        holder = self._holder(path)
        return super()._find(path) if holder is None else holder._data.get(path[-1])

    def get(self, key: Key, default: Any = UNSET, **options: Any) -> Any:
        """Return the entry under a key, or a default if there is none."""
        if type(key) is str and not options:
            value = self._data.get(key)
        elif not options and (holder := self._holder(key)) is not None:
            value = holder._data.get(key[-1])
        else:
            return super().get(key, default, **options)
        return absent(self, key, default) if value is None else value

    def set(
        self,
        key: Key,
        item: Any,
        inplace: bool = False,
        *,
        non_blocking: bool = False,
        **kwargs: Any,
    ) -> Self:
        """Store a value under a key, and return the tensordict."""
        node: Any = self
        name: Any = key
        if type(key) is not str and (node := self._holder(key)) is not None:
            name = key[-1]
        if node is None or kwargs:
            pass
        elif inplace:
            if _copied(node._data.get(name), item):
                return self
        elif not node._locked:
            if is_ready(item, node._batch_size, node._device):
                node._data[name] = item
                return self
            if node is self and isinstance(item, Node) and item._names == self._names:
                self._data[name] = admit(self, name, item, non_blocking)
                return self
        return super().set(key, item, inplace, non_blocking=non_blocking, **kwargs)

    def set_(self, key: Key, item: Any, *, non_blocking: bool = False) -> Self:
        """Copy a value into an existing entry, and return the tensordict."""
        if type(key) is str:
            if _copied(self._data.get(key), item):
                return self
        elif (holder := self._holder(key)) is not None and _copied(holder._get(key[-1]), item):
            return self
        return super().set_(key, item, non_blocking=non_blocking)

    def pop(self, key: Key, default: Any = NO_DEFAULT) -> Any:
        """Remove the entry under a key, and return it."""
        if type(key) is str and not self._locked and key in self._data:
            return self._data.pop(key)
        return super().pop(key, default)

    def del_(self, key: Key) -> Self:
        """Remove the entry under a key, and return the tensordict."""
        if type(key) is str and not self._locked and key in self._data:
            del self._data[key]
            return self
        return super().del_(key)

    def rename_key_(self, old_key: Key, new_key: Key, safe: bool = False) -> Self:
        """Move an entry to another key, and return the tensordict."""
        data = self._data
        plain = type(old_key) is str and type(new_key) is str and not self._locked
        if plain and old_key in data and new_key not in data:
            data[new_key] = data.pop(old_key)  # type: ignore[index]
            return self
        return super().rename_key_(old_key, new_key, safe)

    def keys(
        self,
        include_nested: bool = False,
        leaves_only: bool = False,
        is_leaf: IsLeaf | None = None,
        *,
        sort: bool = False,
    ) -> Any:
        """Return a view of the keys."""
        if include_nested or leaves_only or sort:
            return super().keys(include_nested, leaves_only, is_leaf, sort=sort)
        return _TopLevelKeys(self, False, None)

    def _values(self) -> Iterable[Any]:
        return self._data.values()

    def select(
        self, *keys: Key, inplace: bool = False, strict: bool = True, as_tensordict: bool = False
    ) -> Self:
        """Return a tensordict that holds only the given keys."""
        data, entries = self._data, {}
        for key in keys:
            if type(key) is not str or key not in data:
                break
            entries[key] = data[key]
        else:
            if not inplace:
                return self._holding(entries)
        return super().select(*keys, inplace=inplace, strict=strict)

    def exclude(self, *keys: Key, inplace: bool = False) -> Self:
        """Return a tensordict that holds all but the given keys."""
        if inplace:
            return super().exclude(*keys, inplace=True)
        entries = dict(self._data)
        for key in keys:
            if type(key) is not str:
                return super().exclude(*keys)
            entries.pop(key, None)
        return self._holding(entries)

    def _merge_plainly(self, source: Any) -> bool:
        steps: list[tuple[dict[str, Any], dict[str, Any]]] = []
        if not self._plan_merge(source, steps, True):
            return False
        for data, entries in steps:
            data.update(entries)
        return True

    def _plan_merge(self, source: Any, steps: list[Any], top: bool) -> bool:
        if self._locked:
            return False
        if type(source) is dict:
            entries = source
            others = unready_keys(source, self._batch_size, self._device)
        elif (
            isinstance(source, Shortcuts)
            and source._batch_size == self._batch_size
            and (self._device is None or source._device == self._device)
        ):
            entries = source._data
            others = [key for key, value in entries.items() if type(value) is not Tensor]
        else:
            return False
        if others:
            entries = dict(entries)
        for key in others:
            old, value = self._data.get(key), entries[key]
            if type(key) is not str:
                return False
            if isinstance(old, Shortcuts):
                if not old._plan_merge(value, steps, False):
                    return False
                del entries[key]
            elif isinstance(value, Tensor):
                entries[key] = admit(self, key, value)
            elif not isinstance(value, Node) or value._names != self._names:
                return False
            elif value._is_non_tensor or (top and not isinstance(old, Node)):
                # New branches in one node alone cannot close a cycle between them.
                entries[key] = admit(self, key, value)
            else:
                return False
        steps.append((self._data, entries))
        return True

    def _overwrite_plainly(self, source: Any) -> bool:
        targets: list[Tensor] = []
        values: list[Tensor] = []
        if not self._pair_leaves(source, targets, values):
            return False
        if targets and not _is_tracked(targets, values):
            torch._foreach_copy_(targets, values)
        else:
            for target, value in zip(targets, values):
                target.copy_(value)
        return True

    def _pair_leaves(self, source: Any, targets: list[Tensor], values: list[Tensor]) -> bool:
        if isinstance(source, Shortcuts):
            source = source._data
        elif type(source) is not dict:
            return False
        data = self._data
        for key, value in source.items():
            old = data.get(key)
            if _are_twins(old, value):
                targets.append(old)  # type: ignore[arg-type]
                values.append(value)
            elif not (isinstance(old, Shortcuts) and old._pair_leaves(value, targets, values)):
                return False
        return True


def _are_twins(old: Any, value: Any) -> bool:
    """Whether both are plain tensors of one shape."""
    try:
        return type(old) is Tensor and type(value) is Tensor and old.shape == value.shape
    except RuntimeError:
        return False  # A nested tensor has no shape.


def _copied(old: Any, value: Any) -> bool:
    if not _are_twins(old, value):
        return False
    old.copy_(value)
    return True


def _is_tracked(targets: list[Tensor], values: list[Tensor]) -> bool:
    """Whether autograd or `vmap` watches. A fused copy would join graphs, or fail."""
    if torch._C._are_functorch_transforms_active():
        return True
    if torch.is_grad_enabled():
        for leaf in targets + values:
            if leaf.requires_grad:
                return True
    return False
