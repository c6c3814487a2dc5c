"""The description of a consolidated tree, as nested dicts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from torch import Tensor

from ..._core import builtin
from ..._core.dims import spelled
from ..._core.jagged import ragged_dim
from ..._core.leaves import is_tensorclass
from ..._core.node import BatchExempt, Node
from ..classes import type_name
from .layout import WORD, pieces_of

Metadata: TypeAlias = dict[str, Any]

FIELDS = ("cls", "non_tensors", "leaves", "cls_metadata")
# What a transfer adds at the top level.
ENVELOPE = ("_total_bytes", "_max_bytes", "_storage_device", "_device", "_tensorclass_type")
BUILT_IN = ("TensorDict", "LazyStackedTensorDict", "NonTensorStack")
# The sixth item in the place of an `UnbatchedTensor`.
UNBATCHED = "unbatched"
_ESCAPE = "<KEY>"


def _needs_escape(key: str, nested: bool) -> bool:
    while key.startswith(_ESCAPE):
        key = key.removeprefix(_ESCAPE)
    return key in FIELDS + ENVELOPE if nested else key.startswith("<NJT_")


def escaped(key: str, nested: bool) -> str:
    """The name of a nested node or a tensor, which differs from any that the format uses."""
    return _ESCAPE + key if _needs_escape(key, nested) else key


def unescaped(name: str, nested: bool) -> str:
    return name.removeprefix(_ESCAPE) if _needs_escape(name, nested) else name


def is_record(cls: type) -> bool:
    """Whether `cls` declares fields, and wraps a tensordict that holds them."""
    return is_tensorclass(cls) or issubclass(cls, builtin.TypedTensorDict)


def describe(node: Node, start_of: Callable[[Tensor], int]) -> Metadata:
    """The metadata of a tree. `start_of` is asked for each piece's offset, in storage order."""
    return _describe(node._unwrapped(), start_of)


def _describe(node: Any, start_of: Callable[[Tensor], int]) -> Metadata:
    inner = node._unwrapped()
    if isinstance(inner, builtin.LazyStackedTensorDict):
        cls = BUILT_IN[2] if inner._is_non_tensor else BUILT_IN[1]
        items: Any = [(str(number), member) for number, member in enumerate(inner.tensordicts)]
        layout: Metadata = {"stack_dim": inner.stack_dim, "stack_dim_name": inner._stack_dim_name}
        if not items and (len(inner._batch_size) > 1 or inner._device):
            layout["blank"] = _layout(inner._blank)
    else:
        cls, items, layout = BUILT_IN[0], inner._items(), _layout(inner)
    non_tensors: dict[str, Any] = {}
    leaves: dict[str, Any] = {}
    metadata = {
        "cls": type_name(type(node)) if is_record(type(node)) else cls,
        "non_tensors": non_tensors,
        "leaves": leaves,
        "cls_metadata": layout | {"is_locked": False},
    }
    for key, value in items:
        if isinstance(value, Tensor):
            for prefix, piece in pieces_of(value).items():
                start, size = start_of(piece), piece.nbytes
                padding = -size % WORD
                place = str(piece.dtype), list(piece.shape), start, start + size + padding, padding
                name = prefix + key if prefix else escaped(key, nested=False)
                if prefix == "<NJT_OFFSETS>":
                    leaves[name] = *place, ragged_dim(value)
                else:
                    leaves[name] = (*place, UNBATCHED) if isinstance(value, BatchExempt) else place
        elif isinstance(value, builtin.NonTensorDataBase):
            entry = value._content(), list(value._batch_size), _device(value)
            non_tensors[key] = (
                (*entry, "MetaData") if isinstance(value, builtin.MetaData) else entry
            )
        else:
            metadata[escaped(key, nested=True)] = _describe(value, start_of)
    return metadata


def _device(node: Node) -> str | None:
    return None if node._device is None else str(node._device)


def _layout(node: Node) -> Metadata:
    names = list(spelled(node._names, len(node._batch_size)))
    return {"device": _device(node), "names": names, "batch_size": list(node._batch_size)}


def children(metadata: Metadata) -> list[tuple[str, Metadata]]:
    return [(name, value) for name, value in metadata.items() if name not in FIELDS + ENVELOPE]


def places(metadata: Metadata, path: tuple[str, ...] = ()) -> list[tuple[Any, ...]]:
    """The path, dtype, shape and offset of each piece, in the order of the paths."""
    found = [
        ((*path, name), dtype, list(shape), start)
        for name, (dtype, shape, start, *_) in metadata["leaves"].items()
    ]
    for name, child in children(metadata):
        found += places(child, (*path, name))
    return sorted(found)
