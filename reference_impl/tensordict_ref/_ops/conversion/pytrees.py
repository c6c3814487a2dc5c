"""Nested lists, tuples and dicts as tensordicts that remember what they were."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.batch import with_batch_size
from ..._core.builtin import T
from ..._core.node import Node

# Both are part of saved tensordicts, so they are spelled as upstream spells them.
_TYPE = "_pytree_type"
_OTHER_KEY = "<NON_NESTED>"


def from_pytree(
    pytree: Any,
    *,
    batch_size: Sequence[int] | None = None,
    auto_batch_size: bool = False,
    batch_dims: int | None = None,
) -> builtin.TensorDict:
    """Convert nested lists, tuples and dicts to a tensordict that can rebuild them."""
    result = _encoded(pytree, batch_size)
    if result is pytree or isinstance(result, Tensor):
        return result  # type: ignore[return-value]
    return with_batch_size(result, auto_batch_size, batch_dims, batch_size)


def to_pytree(self: T) -> Any:
    """Rebuild the pytree that this tensordict was made from."""
    return _decoded(self)


def _encoded(tree: Any, batch_size: Sequence[int] | None) -> Any:
    if isinstance(tree, (Tensor, Node)):
        return tree
    if isinstance(tree, (int, float, np.ndarray, np.number)):
        return torch.as_tensor(tree)
    if isinstance(tree, dict):
        pairs = list(tree.items())
    elif isinstance(tree, (list, tuple)):
        pairs = list(zip(getattr(tree, "_fields", None) or map(str, range(len(tree))), tree))
    else:
        raise NotImplementedError(f"A pytree cannot hold a {type(tree).__name__}: {tree!r}.")
    entries = {}
    for position, (key, value) in enumerate(pairs):
        value = _encoded(value, batch_size)
        if isinstance(key, str) and key != _TYPE and not key.startswith(_OTHER_KEY):
            entries[key] = value
        else:
            entries[f"{_OTHER_KEY}{position}"] = {"value": value, "key": builtin.NonTensorData(key)}
    return builtin.TensorDict({**entries, _TYPE: builtin.NonTensorData(type(tree))}, batch_size)


def _decoded(value: Any) -> Any:
    """The pytree that `value` was made from, or `value` if it was made otherwise."""
    if isinstance(value, Tensor) or not value._has(_TYPE):
        return value
    cls = value._get(_TYPE).data
    items = {}
    for key, item in value._items():
        if key.startswith(_OTHER_KEY):
            items[item._get("key").data] = _decoded(item._get("value"))
        elif key != _TYPE:
            items[key] = _decoded(item)
    if issubclass(cls, dict):
        return cls(None, items) if issubclass(cls, defaultdict) else cls(items)
    if hasattr(cls, "_fields"):
        return cls(**items)
    return cls([items[key] for key in sorted(items, key=int)])
