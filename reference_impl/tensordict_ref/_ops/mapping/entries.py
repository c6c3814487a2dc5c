"""Reading, writing and removing single entries."""

from __future__ import annotations

import warnings
from collections.abc import Reversible
from typing import Any

from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import Edit
from ..._core.keys import Key, as_key, as_path
from ..._core.leaves import is_branch, is_stack
from ..._core.member_tensors import check_forms, joined
from ..._core.node import NO_DEFAULT, UNSET, BatchExempt
from ..._core.trees import default_for, descend, exists, holder_of, missing
from ..._core.values import admit, check_depth


def get(self: T, key: Key, default: Any = UNSET, **options: Any) -> Any:
    """Return the value under a key, or a default if there is none."""
    if isinstance(key, str) and not options:
        value = self._get(key)
    elif not options:
        if type(key) is not tuple or (value := self._fast_get(key)) is None:
            value = self._find(as_path(key), default is UNSET or default is NO_DEFAULT)
    else:
        check_forms("get", options)
        path = as_path(key)
        holder = holder_of(self, path, default is UNSET or default is NO_DEFAULT)
        value = None if holder is None else _get_as(holder._unwrapped(), path[-1], **options)
    return default_for(self, key, default) if value is None else value


def set(
    self: T,
    key: Key,
    item: Any,
    inplace: bool = False,
    *,
    non_blocking: bool = False,
    **kwargs: Any,
) -> T:
    """Store a value under a key, and return the tensordict."""
    if kwargs:
        raise TypeError(f"set() takes no keyword {min(kwargs)!r}.")
    if not self._fast_set(key, item, inplace):
        path = as_path(key)
        holder = holder_of(self, path) if type(key) is not str else None
        if holder is None or not holder._fast_set(path[-1], item, inplace):
            with Edit(non_blocking) as edit:
                edit.set(self, path, item, inplace)
    return self


def set_(self: T, key: Key, item: Any, *, non_blocking: bool = False) -> T:
    """Copy a value into an existing entry, and return the tensordict."""
    if self._fast_set(key, item, True):
        return self
    path = as_path(key)
    holder, depth = descend(self, path)
    name = path[depth]
    if type(key) is not str and depth == len(path) - 1 and holder._fast_set(name, item, True):
        return self
    if depth == len(path) - 1 and holder._has(name):
        with Edit(non_blocking) as edit:
            edit.copy(holder, name, admit(holder, name, item, non_blocking))
        return self
    if depth == len(path) - 1 or holder._has(name):
        raise missing(self, key)
    if holder._locked or isinstance(self, builtin.TensorDictParams):
        raise missing(self, key)
    self.set(path, item, non_blocking=non_blocking)
    warnings.warn(
        f"set_() created the missing {as_key(path[: depth + 1])!r}. From 0.17 this is to be a "
        "KeyError. Use set().",
        FutureWarning,
        stacklevel=2,
    )
    return self


def setdefault(self: T, key: Key, default: Any, inplace: bool = False) -> Any:
    """Return the value under a key, after storing a default there if there is none."""
    if not exists(self, as_path(key)):
        self.set(key, default, inplace)
    return self.get(key)


def create_nested(self: T, key: Key) -> T:
    """Put an empty nested tensordict under a key, and return the tensordict."""
    path = as_path(key)
    check_depth(path[0], len(path))
    self._check_unlocked()
    self._check_key(path[0])
    with Edit() as edit:
        for (node,) in self._parts():
            rest = path
            while len(rest) > 1 and _keeps_entries(child := node._child(rest[0])):
                node, rest = child, rest[1:]
            edit.store(node, rest[0], {rest[1:]: {}} if rest[1:] else {})
    return self


def del_(self: T, key: Key) -> T:
    """Remove the entry under a key, and return the tensordict."""
    path = as_path(key)
    self._check_unlocked()
    holder, name = self if len(path) == 1 else holder_of(self, path, strict=True), path[-1]
    if holder is not None and not holder._has_members() and holder._has(name):
        holder._check_unlocked()
        holder._drop(name)
    elif holder is not None and any(part._has(name) for (part,) in holder._parts()):
        with Edit() as edit:
            edit.remove(holder, name)
    else:
        raise missing(self, key)
    return self


def __delitem__(self: T, key: Key) -> None:
    """Remove the entry under a key, as in `del td[key]`."""
    self.del_(key)


def pop(self: T, key: Key, default: Any = NO_DEFAULT) -> Any:
    """Remove the entry under a key, and return its value."""
    value = self.get(key, NO_DEFAULT if default is NO_DEFAULT else None)
    if value is None:
        return default
    self.del_(key)
    return value


def popitem(self: T) -> tuple[str, Any]:
    """Remove the last top-level entry, and return its key and value."""
    self._check_unlocked()
    keys = self._keys()
    key = next(reversed(keys if isinstance(keys, Reversible) else list(keys)), None)
    if key is None:
        raise KeyError("popitem(): the tensordict is empty.")
    return key, self.pop(key)


def clear(self: T) -> T:
    """Remove every entry, and return the tensordict."""
    self._check_unlocked()
    with Edit() as edit:
        for (part,) in self._parts():
            for key in part._keys():
                edit.remove(part, key)
    return self


def _keeps_entries(node: Any) -> bool:
    """Whether `create_nested` goes through `node`, rather than putting a new one in its place."""
    if not is_branch(node) or node._locked:
        return False
    return node._external or (node._unwrapped() is node and not node._has_members())


def _get_as(node: Any, key: str, **options: Any) -> Any:
    """`_get` under the options of `get`, which say how to join a stack's members."""
    if is_stack(node):
        return node._get_as(key, **options)
    value = node._get(key)
    # Under these options the rows of the first dimension stand for the members.
    has_rows = isinstance(value, Tensor) and not isinstance(value, BatchExempt)
    if not (has_rows and node._batch_size):
        return value
    is_as_asked = options.get("as_nested_tensor" if value.is_nested else "as_padded_tensor")
    if not options.get("as_list") and (is_as_asked or not value.size(0)):
        return value
    result = joined(list(value.unbind(0)), **options)
    return value if result is None else result
