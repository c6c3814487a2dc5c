"""Casts to one dtype, and the predicates that choose which leaves to cast."""

import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

import torch
from torch import Tensor

from ..._core.builtin import T
from ..._core.keys import Path
from ..._core.methods import Method, S, named
from ..._core.node import NO_DEFAULT, Node
from ..._core.trees import locked_like

# Each predicate reads its last argument, so that a key may come first.


CastFilter: TypeAlias = Callable[[Path, Tensor], bool] | None


def cast_to(name: str) -> Method:
    dtype = getattr(torch, name)
    convert = getattr(Tensor, name, lambda leaf: leaf.to(dtype=dtype))

    def method(self: S, *, cast_filter: CastFilter = NO_DEFAULT) -> S:
        if name.startswith("q"):
            message = f"{name}() cannot quantize, and goes in TensorDict 0.18. Use apply()."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
        return locked_like(self, _cast(self, convert, cast_filter))

    return named(method, name, f"Return a tensordict with the leaves cast to `{dtype}`.")


def type(self: T, dst_type: torch.dtype | str, *, cast_filter: CastFilter = NO_DEFAULT) -> T:
    """Return a tensordict with the leaves cast to a dtype or a tensor type."""
    return locked_like(self, _cast(self, lambda leaf: leaf.type(dst_type), cast_filter))


def _cast(td: Any, function: Callable[[Tensor], Tensor], cast_filter: CastFilter) -> Any:
    if cast_filter is NO_DEFAULT:
        cast_filter = td.__class__._cast_filter
    if cast_filter is None:
        return td._map(function)
    return map_with_paths(
        td, lambda path, leaf: function(leaf) if cast_filter(path, leaf) else leaf
    )


def map_with_paths(
    node: Any, function: Callable[[Path, Tensor], Tensor], device: Any = NO_DEFAULT, path: Path = ()
) -> Any:
    """As `_map`, with `function(path, leaf)`."""

    def on_part(part: Node) -> Node:
        entries = {
            key: function((*path, key), value)
            if isinstance(value, Tensor)
            else map_with_paths(value, function, device, (*path, key))
            for key, value in part._items()
        }
        new_device = part._device if device is NO_DEFAULT else device
        return part._like(entries, part._batch_size, part._names, new_device)

    return node._by_part(on_part)


def is_bool(*args: Any) -> bool:
    """Tell whether the last argument is a boolean tensor."""
    return args[-1].dtype == torch.bool


def is_floating(*args: Any) -> bool:
    """Tell whether the last argument is a floating-point tensor."""
    return args[-1].dtype.is_floating_point


def is_inexact(*args: Any) -> bool:
    """Tell whether the last argument is a floating-point or complex tensor."""
    return is_floating(*args) or args[-1].dtype.is_complex


def is_integer(*args: Any) -> bool:
    """Tell whether the last argument is an integer tensor."""
    return not (is_inexact(*args) or is_bool(*args))
