"""Reading and writing a lazy stack at an index: `route` tells which members that concerns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import torch
from torch import Size, Tensor

from ..._core.dims import Names, without_dims, without_names
from ..._core.index import Index, is_advanced, is_view, out_of_bounds, plain_index, selects_all
from ..._core.node import BatchExempt, Node
from .routes import cut, route

if TYPE_CHECKING:
    from .stack import LazyStackedTensorDict as Stack


def read(self: Stack, index: Index, batch_size: Size, names: Names) -> Any:
    """One member, or a stack of the selected members, each indexed in turn."""
    if len(index) == 1 and type(index[0]) is int and not self.stack_dim:
        return self.tensordicts[index[0]]
    where = route(index, self.stack_dim, len(self.tensordicts))
    if not where.picks:
        return self._emptied(lambda leaf: leaf[index], batch_size, names)
    count = len(self.tensordicts)
    for number, _ in where.picks:
        if not -count <= number < count:
            raise out_of_bounds(number, self.stack_dim, count)
    dims = range(where.dim, where.dim + len(where.shape))
    layout = without_dims(batch_size, dims), without_names(names, dims)
    # A write to one row must not show in another, so a member that is picked twice makes all
    # of them copies. So do tensors that pair members with positions: they reach each as ints.
    distinct = {number % count for number, _ in where.picks}
    is_copy = len(distinct) < len(where.picks) or sum(map(is_advanced, index)) > 1
    cells = []
    for number, inner in where.picks:
        member = self.tensordicts[number]
        if not selects_all(inner):
            member = member[inner] if self._ragged else member._index(inner, *layout)
        if is_copy and not self._is_non_tensor and is_view(inner):
            member = copied(member)
        cells.append(member)
    return self._nested(cells, dims, where.shape, names)


def parts_at(self: Stack, index: Index, *others: Any) -> Iterator[tuple[Any, ...]]:
    """For `stack[index] = value`: each selected member, its own index and its piece of `value`."""
    where = route(index, self.stack_dim, len(self.tensordicts))
    for (number, inner), *pieces in zip(where.picks, *(cut(x, where) for x in others)):
        yield from self.tensordicts[number]._parts_at(inner, *pieces)


def write(self: Stack, key: str, index: Any, value: Any) -> None:
    """`leaf[index] = value`, as one write into each selected member."""
    leaf = self._peek(key)
    if isinstance(leaf, BatchExempt):
        for member in self.tensordicts:
            member._write(key, index, value)
        return
    shape = self.get_item_shape(key)
    index, _ = plain_index(index, shape)
    where = route(index, self.stack_dim, len(self.tensordicts))
    members = [self.tensordicts[number] for number, _ in where.picks]
    if isinstance(value, Tensor) and value.is_nested:
        pieces = self._pieces(value)
    elif isinstance(value, (bool, int, float, complex)):
        pieces = [value] * len(members)
    else:
        value = value if isinstance(value, Tensor) else torch.as_tensor(value, device="cpu")
        pieces = cut(_broadcast(value, shape, index), where)
    for member, (_, inner), piece in zip(members, where.picks, pieces):
        member._write(key, inner, piece)


def copied(node: Node) -> Any:
    """`node` with its own rows, as torch's copying operations give them."""
    return node._map(lambda leaf: leaf if isinstance(leaf, BatchExempt) else leaf.clone())


def _broadcast(value: Tensor, shape: Size, index: Index) -> Tensor:
    """`value` in the shape of `leaf[index]`, for a leaf of that shape."""
    if -1 in shape:
        sizes = [2**20 if size < 0 else size for size in shape]
        ndim = torch.empty(sizes, device="meta")[index].ndim
        return value[(None,) * (ndim - value.ndim)]
    target = shape if selects_all(index) else torch.empty(()).expand(shape)[index].shape
    while value.ndim > len(target) and value.shape[0] == 1:
        value = value[0]
    return value.expand(target)
