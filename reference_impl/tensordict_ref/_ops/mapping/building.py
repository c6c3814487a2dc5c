"""The functions that build a `TensorDict` from dicts and keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.keys import Key


def from_dict(
    d: Any,
    *,
    auto_batch_size: bool | None = None,
    batch_dims: int | None = None,
    device: Device = None,
    batch_size: Sequence[int] | None = None,
    names: Sequence[str | None] | None = None,
) -> builtin.TensorDict:
    """Build a `TensorDict` from a nested dict, and work out its batch size if asked."""
    return builtin.TensorDict.from_dict(
        d,
        auto_batch_size=auto_batch_size,
        batch_size=batch_size,
        device=device,
        batch_dims=batch_dims,
        names=names,
    )


def fromkeys(keys: Iterable[Key], value: Any = 0) -> builtin.TensorDict:
    """Build a `TensorDict` that holds one value under each of the keys."""
    return builtin.TensorDict(dict.fromkeys(keys, value))


def make_tensordict(
    input_dict: Any = None,
    batch_size: Sequence[int] | int | None = None,
    device: Device = None,
    auto_batch_size: bool | None = None,
    **kwargs: Any,
) -> builtin.TensorDict:
    """Build a `TensorDict` from a dict, from keyword arguments, or from both."""
    if input_dict is not None:
        kwargs.update(input_dict.items())
    size = [batch_size] if isinstance(batch_size, int) else batch_size
    return from_dict(kwargs, auto_batch_size=auto_batch_size, batch_size=size, device=device)
