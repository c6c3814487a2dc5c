"""The fast paths of `TensorDict`.

Each serves only values that need no conversion, with the general path's result. Otherwise it
changes nothing, and returns False or None.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeGuard

import torch
from torch import Tensor, is_grad_enabled
from torch._C import (
    DisableTorchFunctionSubclass,
    _any_requires_grad,
    _are_functorch_transforms_active,
)
from torch.compiler import is_dynamo_compiling

from .._core import builtin
from .._core.index import checked_selection
from .._core.leaves import is_non_tensor
from .._core.node import Node
from .._core.overlap import any_expanded, unshared, unshared_one, unshared_tensors
from .._core.values import admit, are_twins, is_ready, unready_keys
from .._io.directory.views import FileTensor, before_write


def get_entry(self: builtin.TensorDict, key: tuple[Any, ...]) -> Any:
    value: Any = self
    for part in key:
        if type(part) is not str or type(value) is not type(self):
            return None
        value = value._data.get(part)
    return value if key else None


def set_entry(self: builtin.TensorDict, key: Any, value: Any, inplace: bool) -> bool:
    if type(key) is not str:
        if type(key) is not tuple or len(key) != 2 or type(key[0]) is not str:
            return False
        child = self._data.get(key[0])
        return type(child) is type(self) and set_entry(child, key[1], value, inplace)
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


def select(self: builtin.TensorDict, keys: Sequence[Any]) -> Any:
    data, entries = self._data, {}
    below: dict[Any, list[Any]] = {}
    for key in keys:
        if type(key) is tuple and len(key) > 1 and type(key[0]) is str:
            below.setdefault(key[0], []).append(key[1] if len(key) == 2 else key[1:])
            key = key[0]
        if type(key) is not str or key not in data:
            return None
        entries[key] = data[key]
    for key in below:
        if type(data[key]) is not type(self) or (child := select(data[key], below[key])) is None:
            return None
        entries[key] = child
    return self._like(entries, self._batch_size, self._names, self._device)


def exclude(self: builtin.TensorDict, keys: tuple[Any, ...]) -> Any:
    entries = self._data.copy()
    for key in keys:
        if type(key) is not str:
            return None
        entries.pop(key, None)
    return self._like(entries, self._batch_size, self._names, self._device)


def update(self: builtin.TensorDict, source: Any) -> bool:
    steps: list[Any] = []
    return _plan_update(self, source, steps, True) and _run_update(steps)


def update_each(pairs: list[tuple[Any, Any]]) -> bool:
    """Update each node with its source, if that is a plain write for all of them."""
    steps: list[Any] = []
    for node, source in pairs:
        if not (_is_plain(node) and _plan_update(node, source, steps, len(pairs) == 1)):
            return False
    return _run_update(steps)


def _run_update(steps: list[tuple[dict[str, Any], dict[str, Any]]]) -> bool:
    for data, entries in steps:
        data.update(entries)
    return True


def _plan_update(self: builtin.TensorDict, source: Any, steps: list[Any], top: bool) -> bool:
    if self._locked:
        return False
    # The entries are a copy, since the source may be a node that an earlier step changes.
    if type(source) is dict:
        entries = source.copy()
        others = unready_keys(source, self._batch_size, self._device)
    elif _is_plain(source) and source._batch_size == self._batch_size and _stays(self, source):
        entries, others = source._data.copy(), []
        for key, value in entries.items():
            if type(value) is not Tensor:
                others.append(key)
    else:
        return False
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


def copy(self: builtin.TensorDict, source: Any, rows: int | slice | Tensor | None = None) -> bool:
    targets: list[Tensor] = []
    values: list[Tensor] = []
    objects: list[tuple[Any, Any]] = []
    if not _pair_leaves(self, source, rows, targets, values, objects):
        return False
    if type(rows) is Tensor:
        return _scatter(self, targets, values, rows)
    if not copy_each(targets, values, rows):
        return False
    for element, data in objects:
        element._store(data)
    return True


def copy_each(targets: list[Tensor], values: list[Tensor], rows: Any = None) -> bool:
    """Copy each plain tensor into its target, or into some rows of it, if the shapes are equal."""
    try:
        if rows is not None:
            targets = [target[rows] for target in targets]
        for target, value in zip(targets, values):
            if target.shape != value.shape:
                return False
        if any_expanded(targets):
            return False
    except RuntimeError:
        return False  # A nested tensor has no shape.
    if targets and not _is_tracked(targets, values):
        try:
            torch._foreach_copy_(targets, unshared_tensors(values, targets))
        except RuntimeError:
            return False  # It takes no conjugate views, for one.
    elif rows is None:
        for target, value in zip(targets, unshared(values, targets)):
            target.copy_(value)
    else:
        return False
    return True


def _scatter(self: Node, targets: list[Tensor], values: list[Tensor], rows: Any) -> bool:
    """Write rows at the positions in a tensor, as a replay buffer does."""
    if is_dynamo_compiling():
        return False
    # Each look at a mapped tensor would otherwise go through its `__torch_function__`.
    with DisableTorchFunctionSubclass():
        try:
            for target, value in zip(targets, values):
                is_alike = target.dtype is value.dtype and target.device == value.device
                if not is_alike or target.is_nested or target.shape[1:] != value.shape[1:]:
                    return False
            checked_selection((rows,), self._batch_size)
        except (RuntimeError, IndexError):
            return False
        before_write(targets)
        *values, rows = unshared_tensors([*values, rows], targets)
        for target, value in zip(targets, values):
            target[rows] = value
    return True


def _pair_leaves(
    self: builtin.TensorDict,
    source: Any,
    rows: Any,
    targets: list[Tensor],
    values: list[Tensor],
    objects: list[tuple[Any, Any]],
) -> bool:
    """List each tensor of `source` and the one that it goes into, and likewise single objects."""
    if type(source) is not dict:
        if not _is_plain(source):
            return False
        source = source._data
    data = self._data
    for key, value in source.items():
        old: Any = data.get(key)
        if type(value) is Tensor and (
            type(old) is Tensor or (type(rows) is Tensor and isinstance(old, FileTensor))
        ):
            targets.append(old)
            values.append(value)
        elif _is_plain(old):
            if not _pair_leaves(old, value, rows, targets, values, objects):
                return False
        elif type(value) is builtin.NonTensorData and not value._batch_size and is_non_tensor(old):
            if (element := old._lone_element(rows)) is None:
                return False
            objects.append((element, value._object))
        else:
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


def _stays(node: Node, child: Node) -> bool:
    return node._device is None or child._device == node._device


def _is_tracked(targets: list[Tensor], values: list[Tensor]) -> bool:
    """Whether autograd or a transform watches. A fused copy would join graphs, or fail."""
    if is_dynamo_compiling() or _are_functorch_transforms_active():
        return True
    return is_grad_enabled() and _any_requires_grad(targets, values)


def _is_plain(value: Any) -> TypeGuard[builtin.TensorDict]:
    return isinstance(value, Node) and value._is_plain
