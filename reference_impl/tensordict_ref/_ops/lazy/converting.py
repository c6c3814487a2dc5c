"""The methods of any tensordict that lead to or from a lazy stack."""

from __future__ import annotations

from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.dims import resolve_dim, spelled
from ..._core.keys import Key, as_path
from ..._core.leaves import is_stack
from ..._core.node import Node
from ..._core.trees import missing
from .ragged import densified, padded, shape_at


def to_lazystack(self: T, dim: int = 0) -> builtin.TensorCollection:
    """Return a lazy stack of the slices along a batch dimension."""
    dim = resolve_dim(dim, len(self._batch_size))
    inner: Any = self._unwrapped()
    if is_stack(inner) and inner.stack_dim == dim:
        return self
    if not self._batch_size[dim]:
        sizes = self._batch_size[:dim] + self._batch_size[dim + 1 :]
        return builtin.LazyStackedTensorDict(
            stack_dim=dim, batch_size=sizes, device=self._device, names=self._names
        )
    name = spelled(self._names, dim + 1)[dim]
    return builtin.TensorDict.lazy_stack(self.unbind(dim), dim, stack_dim_name=name)


def densify(self: T, layout: torch.layout = torch.strided) -> builtin.TensorCollection:
    """Replace each lazy stack with a dense tensordict, nesting tensors of unequal shapes."""
    return densified(self, layout)


def to_padded_tensor(self: T, padding: float = 0.0, mask_key: Key | None = None) -> T:
    """Pad each nested tensor into an ordinary one."""
    if mask_key is not None and -1 not in self._batch_size:
        raise RuntimeError(
            f"mask_key needs a batch size with -1, and this one is {list(self._batch_size)}."
        )
    source = densified(self, torch.strided) if -1 in self._batch_size else self
    result = padded(source, padding)
    if mask_key is not None:
        result.set(mask_key, _mask(source, result._batch_size))
    return result


def get_item_shape(self: T, key: Key) -> Size:
    """Return the shape of an entry, with -1 where the members of a lazy stack differ."""
    shape = shape_at(self, as_path(key))
    if shape is None:
        raise missing(self, key)
    return shape


def _mask(source: Node, batch_size: Size) -> Tensor:
    """Which positions of the padded batch the nested tensors of `source` fill."""
    mask = torch.zeros(batch_size, dtype=torch.bool, device=source._device)
    for leaf in source._tensors():
        if leaf.is_nested:
            for row, component in zip(mask, leaf.unbind()):
                row[tuple(map(slice, component.shape[: row.ndim]))] = True
            return mask.to(leaf.device)
    return mask
