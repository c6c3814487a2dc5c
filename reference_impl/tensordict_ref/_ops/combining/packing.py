"""All the leaves of a tensordict as the columns of one tensor."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.dims import resolve_dim
from ..._core.keys import Key, Path, as_key, as_path
from ..._core.leaves import is_tensorclass
from ..._core.node import BatchExempt
from ..._core.stacks import exclusive_key_error, exclusive_keys


@dataclass(frozen=True)
class PackLayout:
    """Where each leaf lies in a packed tensor, and how to rebuild the tensordict from it."""

    keys: tuple[Key, ...]
    shapes: tuple[Size, ...]
    dim: int = -1
    nested: tuple[tuple[Key, Size, type | None], ...] = ()
    device: torch.device | None = None
    cls: type | None = None
    offsets: tuple[int, ...] = field(init=False, compare=False)
    numel: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if len(self.keys) != len(self.shapes):
            raise ValueError(f"There are {len(self.keys)} keys and {len(self.shapes)} shapes.")
        shapes = tuple(Size(shape) for shape in self.shapes)
        *offsets, numel = accumulate([shape.numel() for shape in shapes], initial=0)
        normal = {
            "keys": tuple(as_key(as_path(key)) for key in self.keys),
            "shapes": shapes,
            "nested": tuple((key, Size(shape), cls) for key, shape, cls in self.nested),
            "offsets": tuple(offsets),
            "numel": numel,
        }
        for name, value in normal.items():
            object.__setattr__(self, name, value)

    def unpack(self, flat: Tensor) -> builtin.TensorCollection:
        """Rebuild a tensordict whose leaves are views of a packed tensor."""
        if not -flat.ndim <= self.dim < flat.ndim or flat.shape[self.dim] != self.numel:
            raise ValueError(
                f"The layout has {self.numel} columns along dimension {self.dim}, "
                f"and the tensor has the shape {list(flat.shape)}."
            )
        flat = flat.movedim(self.dim, -1)
        size, device = flat.shape[:-1], None if self.device is None else flat.device
        result = builtin.TensorDict(batch_size=size, device=device)
        outer_first = sorted(self.nested, key=lambda level: len(as_path(level[0])))
        for key, shape, _ in outer_first:
            result.set(key, builtin.TensorDict(batch_size=size + shape, device=device))
        columns = flat.split([shape.numel() for shape in self.shapes], -1)
        for key, shape, column in zip(self.keys, self.shapes, columns):
            result.set(key, column.view(size + shape))
        for key, _, cls in outer_first[::-1]:
            result.set(key, _as_class(cls, result.get(key)))
        return _as_class(self.cls, result)


def _as_class(cls: Any, tensordict: Any) -> Any:
    return tensordict if cls is None else cls.from_tensordict(tensordict)


def _class_of(node: Any) -> type | None:
    return type(node) if is_tensorclass(node) else None


def _walk(node: Any, prefix: Path) -> Iterator[tuple[Path, Any]]:
    if lost := exclusive_keys(node):
        raise exclusive_key_error("pack", (*prefix, min(lost)))
    for key, value in node._items():
        path = (*prefix, key)
        if isinstance(value, BatchExempt) or (
            not isinstance(value, Tensor) and value._is_non_tensor
        ):
            raise TypeError(f"Cannot pack {as_key(path)!r}, which is not a batched tensor.")
        yield path, value
        if not isinstance(value, Tensor):
            yield from _walk(value, path)


def pack(self: T, dim: int = -1, *, layout: PackLayout | None = None) -> tuple[Tensor, PackLayout]:
    """Put the features of all leaves side by side in one tensor."""
    size = self._batch_size
    dim = resolve_dim(dim, len(size) + 1) - len(size) - 1
    found = sorted(_walk(self, ()), key=lambda item: ".".join(item[0]))
    leaves = {as_key(path): value for path, value in found if isinstance(value, Tensor)}
    shapes = {key: leaf.shape[len(size) :] for key, leaf in leaves.items()}
    if layout is not None:
        _check_layout(layout, shapes, dim, len(size) + 1)
        shapes = {key: shapes[key] for key in layout.keys}
    nested = tuple(
        (as_key(path), value._batch_size[len(size) :], _class_of(value))
        for path, value in found
        if not isinstance(value, Tensor)
    )
    layout = PackLayout(
        tuple(shapes), tuple(shapes.values()), dim, nested, self._device, _class_of(self)
    )
    columns = [leaves[key].reshape(*size, shapes[key].numel()) for key in layout.keys]
    if not columns:
        return torch.empty(*size, 0, device=self._device).movedim(-1, dim), layout
    for key, column in zip(layout.keys, columns):
        if column.dtype != columns[0].dtype:
            raise TypeError(f"Cannot pack {key!r}, of {column.dtype}, with {columns[0].dtype}.")
        if column.device != columns[0].device:
            raise RuntimeError(
                f"Cannot pack {key!r}, on {column.device}, with {columns[0].device}."
            )
    return torch.cat(columns, -1).movedim(-1, dim).contiguous(), layout


def _check_layout(layout: PackLayout, shapes: dict[Key, Size], dim: int, ndim: int) -> None:
    if layout.dim not in (dim, dim + ndim):
        raise ValueError(f"The layout packs along dimension {layout.dim}, not {dim}.")
    for key in shapes.keys() ^ set(layout.keys):
        raise KeyError(f"The leaf {key!r} is in only one of the layout and the tensordict.")
    for key, shape in zip(layout.keys, layout.shapes):
        if shapes[key] != shape:
            raise ValueError(
                f"The leaf {key!r} has the features {list(shapes[key])}, not {list(shape)}."
            )
