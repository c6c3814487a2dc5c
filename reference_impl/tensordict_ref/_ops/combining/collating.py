"""A `collate_fn` for data loaders."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch.utils.data._utils.collate import default_collate_fn_map

from ..._core import builtin
from ..._core.keys import Key, Path, as_key, as_path
from ..._core.node import Node
from .sequences import pad_sequence


def collate(
    batch: Any,
    *,
    pad_keys: Mapping[Key, float] | None = None,
    nested_keys: Sequence[Key] | None = None,
    mask_key: Key | None = None,
) -> Any:
    """Turn a list of samples into a batch, as the `collate_fn` of a data loader."""
    padded = {as_path(key): value for key, value in (pad_keys or {}).items()}
    nested = [as_path(key) for key in nested_keys or ()]
    if mask_key is not None and not padded:
        raise ValueError("mask_key holds the masks of pad_keys, so it needs pad_keys.")
    for path in nested:
        if path in padded:
            raise ValueError(f"{as_key(path)!r} is in both pad_keys and nested_keys.")

    def join(samples: list[Any]) -> Any:
        first = samples[0]
        if isinstance(first, Node):
            return _join_tensordicts(samples, padded, nested, mask_key)
        if isinstance(first, Mapping):
            return {key: join([sample[key] for sample in samples]) for key in first}
        if isinstance(first, tuple):
            columns = [join(list(column)) for column in zip(*samples, strict=True)]
            return type(first)(*columns) if hasattr(first, "_fields") else tuple(columns)
        return torch.utils.data.default_collate(samples)

    return join(batch) if isinstance(batch, list) and batch else batch


def _join_tensordicts(
    samples: list[Any], padded: dict[Path, float], nested: list[Path], mask_key: Key | None
) -> Any:
    special = [*padded, *nested]
    if not special:
        return builtin.TensorDict.maybe_dense_stack(samples)
    for sample in samples:
        if padded and sample._batch_size:
            raise ValueError(
                f"pad_keys needs samples with no batch size, not {list(sample.shape)}."
            )
        if mask_key is not None and sample.get(mask_key, None) is not None:
            raise ValueError(f"mask_key {mask_key!r} is already an entry of a sample.")
        for path in special:
            if sample._find(path) is None:
                raise KeyError(f"A sample has no entry {as_key(path)!r}.")
    result = builtin.TensorDict.maybe_dense_stack([sample.exclude(*special) for sample in samples])
    if nested and isinstance(result._unwrapped(), builtin.LazyStackedTensorDict):
        raise ValueError("With nested_keys, the entries that are not named must stack densely.")
    for path in nested:
        pieces = [sample._find(path) for sample in samples]
        result.set(path, torch.nested.as_nested_tensor(pieces, layout=torch.jagged))
    for path, value in padded.items():
        alone = [builtin.TensorDict(values=sample._find(path)) for sample in samples]
        column = pad_sequence(alone, padding_value=value, return_mask=mask_key is not None)
        result.set(path, column["values"])
        if mask_key is not None:
            result.set((mask_key, path), column["masks", "values"])
    return result


def _default_collate(batch: list[Any], *, collate_fn_map: Any = None) -> Any:
    return builtin.TensorDict.maybe_dense_stack(list(batch))


# torch documents this table as the way to extend `default_collate`.
default_collate_fn_map[Node] = _default_collate
