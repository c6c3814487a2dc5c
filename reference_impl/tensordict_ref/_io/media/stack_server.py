"""A Redis server as the medium of a lazy stack."""

from __future__ import annotations

import json
import math
from typing import Any

import numpy as np
import torch
from torch import Size, Tensor

from ..._core.dims import with_dim
from ..._core.index import selects_all
from ..._core.keys import Path
from .medium import Boxed, Leaf, Sort
from .redis_call import OBJECTS, Data
from .redis_cells import Chain, Part, part_of
from .server import Encoded, Server


class StackServer(Server):
    """Shows each leaf with the stack dimension in its place, though that is stored first."""

    object_registry = OBJECTS
    dim = 0

    def _sort(self, path: Path, fields: dict[bytes, bytes]) -> Leaf | Sort:
        leaf = super()._sort(path, fields)
        if b"dtypes" in fields:
            raise TypeError(f"The members differ in the dtype of {self.place(path)}.")
        if isinstance(leaf, Leaf) and self.dim and not leaf.unbatched:
            return leaf._replace(shape=with_dim(leaf.shape[1:], self.dim, leaf.shape[0]))
        return leaf

    def part(self, path: Path, leaf: Leaf, chain: Chain, gaps: bool) -> Part:
        itemsize = leaf.dtype.itemsize
        if not leaf.shapes:
            return part_of(leaf.shape, itemsize, chain, 0 if leaf.unbatched else self.dim, 0, gaps)
        number = self.picked(chain[0], len(leaf.shapes))
        if not isinstance(number, int):
            raise self.ragged(path)
        start = sum(map(math.prod, leaf.shapes[:number])) * itemsize
        return part_of(Size(leaf.shapes[number]), itemsize, chain[1:], 0, start, gaps)

    def picked(self, index: Any, count: int) -> Any:
        """The number of the member that `index` selects whole, a list of several, or None."""
        parts, dim = index if isinstance(index, tuple) else (index,), self.dim
        if len(parts) <= dim or not selects_all((*parts[:dim], *parts[dim + 1 :])):
            return None
        if any(part is ... or part is None for part in parts[: dim + 1]):
            return None
        if type(parts[dim]) is int and -count <= parts[dim] < count:
            return parts[dim] % count
        numbers = torch.arange(count, device="cpu")[parts[dim]]
        return numbers.tolist() if numbers.ndim < 2 else None

    def ragged(self, path: Path) -> RuntimeError:
        return RuntimeError(
            f"Failed to stack {self.place(path)}: the members differ in its shape. "
            "Read or write one member at a time."
        )

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Encoded:
        if isinstance(value, Boxed):
            return super().encode(value, unbatched)
        record = super().encode(value if unbatched else value.movedim(self.dim, 0), unbatched)
        return record._replace(fields=record.fields | {"homogeneous": "1", "layout": "stack"})

    def encode_members(self, tensors: list[Tensor]) -> Encoded:
        """A leaf from each member's tensor, which are not stacked for it."""
        shapes = [list(tensor.shape) for tensor in tensors]
        alike = all(shape == shapes[0] for shape in shapes)
        fields = {
            "shape": json.dumps([len(shapes), *shapes[0]]),
            "dtype": str(tensors[0].dtype),
            "homogeneous": str(int(alike)),
            "layout": "stack",
        }
        if alike:
            return Encoded(Data(tensors), fields)
        offsets = np.cumsum([0, *(t.numel() * t.dtype.itemsize for t in tensors)], dtype="<i8")
        return Encoded(Data(tensors), fields | {"shapes": json.dumps(shapes)}, offsets.tobytes())

    def _size_header(self, batch_size: Size) -> dict[str, Any]:
        return {}  # The header of a stack gives its batch size, which never changes.
