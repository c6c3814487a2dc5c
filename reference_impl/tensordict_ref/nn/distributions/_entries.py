"""The entries that hold samples and their scores."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from torch import Tensor

from ..._core.keys import Key, as_key, as_path
from ..._core.node import Node
from ..._core.values import starts_with
from ..._kinds.dense import TensorDict

TOTAL_LOG_PROB = "sample_log_prob"


class MissingEntryError(KeyError, ValueError):
    """An absent parameter or sample. torch's distributions refuse None with a ValueError."""


def suffixed(key: Key, suffix: str) -> Key:
    *parents, last = as_path(key)
    return as_key((*parents, last + suffix))


def required(tensordict: Any, key: Key, reader: Any) -> Any:
    value = tensordict.get(key, None)
    if value is None:
        raise MissingEntryError(
            f"{type(reader).__name__} needs {key!r}, and its input has only "
            f"{sorted(tensordict._keys())}."
        )
    return value


def laid_out_like(model: Any, entries: dict[Key, Any]) -> TensorDict:
    """A new tensordict of `entries`, whose nodes have the batch sizes of those in `model`."""
    result = _empty_like(model)
    for key, value in entries.items():
        path = as_path(key)
        for depth in range(1, len(path)):
            node = model._find(path[:depth])
            below = (v for k, v in entries.items() if as_path(k)[:depth] == path[:depth])
            absent = result._find(path[:depth]) is None
            if absent and all(starts_with(v.shape, node._batch_size) for v in below):
                result.set(path[:depth], _empty_like(node))
        result.set(key, value)
    return result


def _empty_like(node: Any) -> TensorDict:
    return TensorDict({}, node._batch_size, device=node._device, names=node._names)


def summed(scores: Iterable[Any], batch_dims: int) -> Tensor:
    """The sum of tensors, and of the leaves of tensordicts, over all but the batch dimensions."""
    total: Any = 0
    for score in scores:
        for leaf in score._tensors() if isinstance(score, Node) else [score]:
            total = total + (leaf.flatten(batch_dims).sum(-1) if leaf.ndim > batch_dims else leaf)
    return total


def rename_log_probs(scores: Any, sample_keys: list[Key], log_prob_keys: list[Key]) -> None:
    """Move each `<sample key>_log_prob` entry to the matching one of `log_prob_keys`."""
    moved = {}
    for sample_key, target in zip(sample_keys, log_prob_keys, strict=False):
        source = suffixed(sample_key, "_log_prob")
        path = as_path(source)
        if source != target and scores._find(path) is not None:
            moved[target] = scores.pop(source)
            while (path := path[:-1]) and not list(scores._find(path)._keys()):
                scores.del_(path)
    for key, value in moved.items():
        scores.set(key, value)
