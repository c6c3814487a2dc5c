"""The private members of containers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from .._base import TensorCollection
from .._core.dims import as_names, as_size
from .._core.index import plain_index
from .._core.leaves import IsLeaf, is_branch
from .._core.node import NO_DEFAULT, Node
from .._core.trees import missing
from .._core.values import admit
from .._kinds.dense import TensorDict
from .._kinds.params.container import TensorDictParams
from .._kinds.sub_tensordict import SubTensorDict
from .._ops.apply import Application, label_for
from .._ops.combining.joining import stack
from .attach import member_of
from .functions import BEST_ATTEMPT_INPLACE


@member_of(TensorCollection)
def _get_str(self: Node, key: str, default: Any) -> Any:
    """Return the stored value under a string key."""
    value = self._get(key)
    if value is not None:
        return value
    if default is NO_DEFAULT:
        raise missing(self, key)
    return default


@member_of(TensorCollection)
def _set_str(
    self: TensorCollection,
    key: str,
    value: Any,
    *,
    inplace: object,
    validated: bool,
    non_blocking: bool = False,
) -> TensorCollection:
    """Store a value under a string key, with or without checking it."""
    if inplace and (inplace is not BEST_ATTEMPT_INPLACE or self._has(key)):
        return self.set_(key, value, non_blocking=non_blocking)
    # A stored value is never None, whatever the caller vouches for.
    if not validated or value is None:
        value = admit(self, key, value, non_blocking)
    if type(self) is TensorDict and not self._locked:
        self._data[key] = value
        return self
    self._check_unlocked()
    self._put(key, value)
    return self


@member_of(TensorDict, classmethod)
def _new_unsafe(
    cls: type[TensorDict],
    source: Mapping[str, Any] | None = None,
    batch_size: Sequence[int] | None = None,
    device: torch.device | None = None,
    names: Sequence[str | None] | None = None,
    non_blocking: bool | None = None,
    lock: bool = False,
) -> TensorDict:
    """Build a `TensorDict` without checking its tensors."""
    entries = {} if source is None else dict(source.items())
    self = cls._new(entries, as_size(batch_size), as_names(names), device)
    for key, value in entries.items():
        if not isinstance(value, (Tensor, Node)):
            entries[key] = admit(self, key, value, bool(non_blocking))
    return self.lock_() if lock else self


@member_of(TensorCollection)
def _apply_nest(
    self: Node,
    fn: Callable[..., Any],
    *others: Any,
    batch_size: Sequence[int] | None = None,
    device: torch.device | None = NO_DEFAULT,
    names: Sequence[str | None] | None = NO_DEFAULT,
    inplace: bool = False,
    call_on_nested: bool = False,
    default: Any = NO_DEFAULT,
    named: bool = False,
    nested_keys: bool = False,
    filter_empty: bool | None = None,
    is_leaf: IsLeaf | None = None,
    out: Any = None,
) -> Any:
    """Do the work of `apply` or of `named_apply`."""
    label = label_for(named, nested_keys)
    walk = Application(fn, label, default, filter_empty, call_on_nested, is_leaf)
    return walk.run(self, others, batch_size, device, names, inplace, False, out)


@member_of(TensorCollection)
def _fast_apply(
    self: Node,
    fn: Callable[..., Any],
    *others: Any,
    filter_empty: bool | None = False,
    **options: Any,
) -> Any:
    """Do as `_apply_nest`, but keep empty results unless told otherwise."""
    return _apply_nest(self, fn, *others, filter_empty=filter_empty, **options)


@member_of(TensorCollection)
def _has_names(self: Node) -> bool:
    """Return whether any batch dimension has a name."""
    return self._names is not None


@member_of(TensorCollection, property)
def _has_exclusive_keys(self: Node) -> bool:
    """Whether this is a lazy stack in which only some members have a tensor's key."""
    if not self._has_members():
        return False
    return len({frozenset(_tensor_paths(part)) for (part,) in self._parts()}) > 1


def _tensor_paths(node: Node) -> list[tuple[str, ...]]:
    paths: list[tuple[str, ...]] = []
    for key, value in node._peek_classes():
        if isinstance(value, Tensor):
            paths.append((key,))
        elif is_branch(value):
            paths += [(key, *path) for path in _tensor_paths(value)]
    return paths


@member_of(TensorCollection)
def _get_sub_tensordict(self: Node, idx: Any) -> SubTensorDict:
    """Return a tensordict that reads and writes some rows of this one."""
    return SubTensorDict(self, plain_index(idx, self._batch_size)[0])


@member_of(TensorCollection)
def _stack_onto_(self: TensorCollection, list_item: list[Any], dim: int) -> TensorCollection:
    """Stack tensordicts into the existing entries."""
    return self.update_(stack(list_item, dim))


@member_of(TensorDictParams, property)
def _param_td(self: TensorDictParams) -> Any:
    """The wrapped tensordict."""
    return self._tensordict
