"""The fast paths of `TensorDict`.

Each serves only tensors that need no conversion, with the general path's result. Otherwise it
changes nothing and returns False.
"""

from __future__ import annotations

from typing import Any, TypeGuard

import torch
from torch import Tensor, is_grad_enabled
from torch._C import _any_requires_grad, _are_functorch_transforms_active
from torch.compiler import is_dynamo_compiling

from .._core import builtin
from .._core.node import Node
from .._core.overlap import any_expanded, unshared, unshared_one
from .._core.values import admit, are_twins, is_ready, unready_keys


def set_entry(self: builtin.TensorDict, key: str, value: Any, inplace: bool) -> bool:
    if inplace:
        old: Any = self._data.get(key)
        if not are_twins(old, value):
            return False
        old.copy_(unshared_one(value, old))
    elif self._locked:
        return False
    elif is_ready(value, self._batch_size, self._device):
        self._data[key] = value
    elif isinstance(value, Node) and value._names == self._names and _stays(self, value):
        self._data[key] = admit(self, key, value)
    else:
        return False
    return True


def update(self: builtin.TensorDict, source: Any) -> bool:
    return update_each([(self, source)])


def _plan_update(self: builtin.TensorDict, source: Any, steps: list[Any], top: bool) -> bool:
    if self._locked:
        return False
    if type(source) is dict:
        entries = source
        others = unready_keys(source, self._batch_size, self._device)
    elif _is_plain(source) and source._batch_size == self._batch_size and _stays(self, source):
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
        if _is_plain(old):
            if not _plan_update(old, value, steps, False):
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


def copy(self: builtin.TensorDict, source: Any, rows: int | slice | None = None) -> bool:
    targets: list[Tensor] = []
    values: list[Tensor] = []
    try:
        if not _pair_leaves(self, source, rows, targets, values) or any_expanded(targets):
            return False
    except (KeyError, RuntimeError):
        return False  # An entry is new, or is a nested tensor, which has no shape.
    if targets and not _is_tracked(targets, values):
        try:
            torch._foreach_copy_(targets, unshared(values, targets))  # type: ignore[arg-type]
        except RuntimeError:
            return False  # It takes no conjugate views, for one.
    elif rows is None:
        for target, value in zip(targets, unshared(values, targets)):
            target.copy_(value)
    else:
        return False
    return True


def _pair_leaves(
    self: builtin.TensorDict,
    source: Any,
    rows: int | slice | None,
    targets: list[Tensor],
    values: list[Tensor],
) -> bool:
    if _is_plain(source):
        source = source._data
    elif type(source) is not dict:
        return False
    data = self._data
    for key, value in source.items():
        old = data[key]
        if type(old) is Tensor is type(value):
            if rows is not None:
                old = old[rows]
            if old.shape != value.shape:
                return False
            targets.append(old)
            values.append(value)
        elif not (_is_plain(old) and _pair_leaves(old, value, rows, targets, values)):
            return False
    return True


def set_at(self: builtin.TensorDict, key: str, index: int | slice, value: Tensor) -> bool:
    if type(leaf := self._data.get(key)) is not Tensor:
        return False
    try:
        leaf[index] = unshared_one(value, leaf)
    except (RuntimeError, IndexError):
        return False  # torch refuses before it writes, and the general path says why.
    return True


def update_each(pairs: list[tuple[Any, Any]]) -> bool:
    """Update each node with its source, if that is a plain write for all of them."""
    steps: list[tuple[dict[str, Any], dict[str, Any]]] = []
    for node, source in pairs:
        if not (_is_plain(node) and _plan_update(node, source, steps, len(pairs) == 1)):
            return False
    if len(steps) > 1:
        # A source may be a node that an earlier step changes.
        steps = [(data, entries.copy()) for data, entries in steps]
    for data, entries in steps:
        data.update(entries)
    return True


def _stays(node: Node, child: Node) -> bool:
    return node._device is None or child._device == node._device


def _is_tracked(targets: list[Tensor], values: list[Tensor]) -> bool:
    """Whether autograd or a transform watches. A fused copy would join graphs, or fail."""
    if is_dynamo_compiling() or _are_functorch_transforms_active():
        return True
    return is_grad_enabled() and _any_requires_grad(*targets, *values)


def _is_plain(value: Any) -> TypeGuard[builtin.TensorDict]:
    return isinstance(value, Node) and value._is_plain
