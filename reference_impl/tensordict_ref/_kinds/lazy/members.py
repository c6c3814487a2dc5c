"""The primitives and hooks of a lazy stack, in terms of its members."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import torch
from torch import Size, Tensor

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core import member_objects as joining
from ..._core.dims import Names, as_names, spelled, with_dim
from ..._core.keys import Path
from ..._core.member_tensors import are_plain, common_dtype, common_shape, joined, stacked
from ..._core.node import BatchExempt, Node
from ..._core.overlap import unshared
from ..._core.values import are_twins, is_ready
from ..shortcuts import merge_plainly
from ..wrapper import Wrapper
from .dealing import Dealt, dealt
from .reshaping import Function, reshaped, without_dims, without_names
from .routes import broadcast, cut, is_advanced, route, selects_all, without_ellipsis


def stack_lazily(members: list[Any], dim: int, name: str | None = None) -> Any:
    """The unchecked constructor. Non-tensor data and tensorclasses keep their nature."""
    first = members[0]
    if first._is_non_tensor:
        return builtin.NonTensorStack._of(members, dim, name)
    is_tensorclass = isinstance(first, Wrapper) and not isinstance(first, TensorDictBase)
    if is_tensorclass and all(type(member) is type(first) for member in members):
        return first._wrap(stack_lazily([member._tensordict for member in members], dim, name))
    return builtin.LazyStackedTensorDict._of(members, dim, name)


def copied(node: Node) -> Any:
    """`node` with its own rows, as torch's copying operations give them."""
    return node._map(lambda leaf: leaf if isinstance(leaf, BatchExempt) else leaf.clone())


class Members(TensorDictBase):
    tensordicts: list[Any]
    stack_dim: int
    _stack_dim_name: str | None = None
    # The members' batch size if they differ in it, with -1 for those dimensions.
    _ragged: Size | None = None
    # While there are no members, a node with the layout that they would have.
    _blank: Any = None
    _hook_in: Callable[[Any], Any] | None = None
    _hook_out: Callable[[Any], Any] | None = None
    _locked_itself = False
    _stable_leaves = False
    _resizable = False

    @classmethod
    def _of(cls, members: list[Any], dim: int, name: str | None = None, blank: Any = None) -> Self:
        self = cls.__new__(cls)
        self._hold(members, dim, name, blank)
        return self

    def _hold(self, members: list[Any], dim: int, name: str | None, blank: Any) -> None:
        self.tensordicts = members
        self.stack_dim = dim
        self._stack_dim_name = name
        self._blank = blank
        if members:
            shape = common_shape([member._batch_size for member in members])
            self._ragged = shape if -1 in shape else None

    def _restacked(self, members: Iterable[Any]) -> Any:
        """A stack of other members, along the same dimension."""
        return stack_lazily(list(members), self.stack_dim, self._stack_dim_name)

    def _nested(self, cells: list[Any], dims: Sequence[int], shape: Any, names: Names) -> Any:
        """Stacks of stacks, whose `dims` have that shape. `cells` are in row-major order."""
        for level in reversed(range(len(dims))):
            dim, size = dims[level], shape[level]
            name = names[dim] if names else None
            cells = [
                stack_lazily(cells[start : start + size], dim - level, name)
                for start in range(0, len(cells), size)
            ]
        return cells[0]

    # Layout.

    @property
    def _first(self) -> Any:
        return self.tensordicts[0] if self.tensordicts else self._blank

    @property
    def _batch_size(self) -> Size:
        inner = self._ragged or self._first._batch_size
        return with_dim(inner, self.stack_dim, len(self.tensordicts))

    @_batch_size.setter
    def _batch_size(self, batch_size: Size) -> None:
        if batch_size != self._batch_size:
            raise RuntimeError(
                f"The batch size of a lazy stack, {list(self._batch_size)}, follows from its "
                f"members and cannot become {list(batch_size)}. Call to_tensordict() first."
            )

    @property
    def _names(self) -> Names:
        first, dim = self._first, self.stack_dim
        if first._names is None and self._stack_dim_name is None:
            return None
        inner = spelled(first._names, len(first._batch_size))
        return (*inner[:dim], self._stack_dim_name, *inner[dim:])

    @_names.setter
    def _names(self, names: Names) -> None:
        self._stack_dim_name = names[self.stack_dim] if names else None
        inner = without_names(names, [self.stack_dim])
        for member in self.tensordicts or [self._blank]:
            member._names = inner

    @property
    def _device(self) -> torch.device | None:
        return self._first._device

    @_device.setter
    def _device(self, device: torch.device | None) -> None:
        for member in self.tensordicts or [self._blank]:
            member._device = device

    @property
    def _locked(self) -> bool:
        members = self.tensordicts
        return self._locked_itself or (bool(members) and all(m._locked for m in members))

    @_locked.setter
    def _locked(self, locked: bool) -> None:
        self._locked_itself = locked

    def _check_unlocked(self) -> None:
        super()._check_unlocked()
        for member in self.tensordicts:
            member._check_unlocked()

    # Entries.

    def _keys(self) -> Iterable[str]:
        keys = list(self._first._keys())
        shared = set(keys).intersection(*[member._keys() for member in self.tensordicts[1:]])
        return keys if len(shared) == len(keys) else [key for key in keys if key in shared]

    def _has(self, key: str) -> bool:
        for member in self.tensordicts:
            if not member._has(key):
                return False
        return bool(self.tensordicts)

    def _glance(self) -> Iterable[tuple[str, Any]]:
        if not self.tensordicts:
            return super()._glance()
        first, *others = self.tensordicts
        items = first._glance()
        for member in others:
            if (keys := member._keys()) != first._keys():
                keys = set(keys)
                items = [(key, value) for key, value in items if key in keys]
        return [
            item if type(item[1]) is Tensor else (item[0], self._peek(item[0])) for item in items
        ]

    def _children(self) -> Iterable[Node]:
        return self.tensordicts

    def _get(self, key: str) -> Any:
        value = self._join(key, [member._get(key) for member in self.tensordicts])
        return value if self._hook_out is None or value is None else self._hook_out(value)

    def _find(self, path: Path, strict: bool = True) -> Any:
        # Asking each member for the whole path spares a lazy stack for each level on the way.
        if len(path) > 1 and self._hook_out is None:
            values = [member._find(path, False) for member in self.tensordicts]
            if are_plain(values):
                return stacked(values, self.stack_dim, path[-1])
        return super()._find(path, strict)

    def _join(self, key: str, values: list[Any]) -> Any:
        if are_plain(values):
            return stacked(values, self.stack_dim, key)
        sorts = {_sort(value) for value in values}
        if not values or None in sorts:
            return None
        first = values[0]
        if len(sorts) > 1:
            raise RuntimeError(
                f"Failed to stack tensors within a tensordict under the key {key!r}: "
                f"the members hold {' and '.join(sorted(map(str, sorts)))}."
            )
        if not isinstance(first, Node):
            if isinstance(first, BatchExempt):
                return joining.join_unbatched(values, self._batch_size, key)
            return stacked(values, self.stack_dim, key)
        if first._is_non_tensor:
            return joining.join_lazily(values, self.stack_dim, self._stack_dim_name)
        return self._restacked(values)

    def _peek(self, key: str) -> Any:
        values = [member._peek(key) for member in self.tensordicts]
        leaves = [value for value in values if not isinstance(value, Node)]
        if not leaves:
            return self._join(key, values)
        return leaves[0] if all(leaf is not None for leaf in leaves) else None

    def _outline(self, key: str) -> Any:
        value = self._peek(key)
        if isinstance(value, Tensor) and not isinstance(value, BatchExempt):
            shape = self.get_item_shape(key)
            if -1 in shape:
                return self._get(key)
            dtype = common_dtype([part._peek(key) for (part,) in self._parts()])
            return value.new_empty(shape, dtype=dtype, device="meta")
        return value

    def _get_as(self, key: str, **options: Any) -> Any:
        if not isinstance(self._peek(key), Tensor):
            return self._get(key)
        result = joined(_listed(self, key), **options)
        return self._get(key) if result is None else result

    def _cast(self, key: Any, value: Any) -> Any:
        if self._hook_in is not None and isinstance(value, Tensor):
            return self._hook_in(value)
        return dealt(self, key, value)

    def _put(self, key: str, value: Any) -> None:
        for member, piece in zip(self.tensordicts, self._pieces(value)):
            member._put(key, piece)

    def _set_plainly(self, key: str, value: Any, inplace: bool) -> bool:
        members, dim = self.tensordicts, self.stack_dim
        if not members or self._hook_in is not None or (self._locked_itself and not inplace):
            return False
        size, device = members[0]._batch_size, members[0]._device
        if not is_ready(value, with_dim(size, dim, len(members)), device):
            return False
        for member in members:
            alike = member._batch_size == size and member._device == device
            if (
                type(member) is not builtin.TensorDict
                or not alike
                or (member._locked and not inplace)
            ):
                return False
        pieces = value.unbind(dim)
        if not inplace:
            for member, piece in zip(members, pieces):
                member._put(key, piece)
            return True
        leaves = [member._get(key) for member in members]
        if not all(are_twins(leaf, pieces[0]) for leaf in leaves):
            return False
        (source,) = unshared([value], leaves)
        for leaf, piece in zip(leaves, pieces if source is value else source.unbind(dim)):
            leaf.copy_(piece)
        return True

    def _merge_plainly(self, source: Any) -> bool:
        if not isinstance(source, Members) or source.stack_dim != self.stack_dim:
            return False
        ours, theirs = self.tensordicts, source.tensordicts
        return 0 < len(ours) == len(theirs) and merge_plainly(list(zip(ours, theirs)))

    def _drop(self, key: str) -> None:
        for member in self.tensordicts:
            if member._has(key):
                member._drop(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        leaf = self._peek(key)
        if isinstance(leaf, BatchExempt):
            for member in self.tensordicts:
                member._write(key, index, value)
            return
        shape = self.get_item_shape(key)
        index = without_ellipsis(index, len(shape))
        where = route(index, self.stack_dim, len(self.tensordicts))
        members = [self.tensordicts[number] for number, _ in where.picks]
        if isinstance(value, Tensor) and value.is_nested:
            pieces = self._pieces(value)
        elif isinstance(value, (bool, int, float, complex)):
            pieces = [value] * len(members)
        else:
            pieces = cut(broadcast(torch.as_tensor(value), shape, index), where)
        for member, (_, inner), piece in zip(members, where.picks, pieces):
            member._write(key, inner, piece)

    # Parts.

    def _has_members(self) -> bool:
        return True

    def _refill(self, source: Any) -> None:
        members = list(self._pieces(source))
        blank = None if members else self._first.empty()
        self._hold(members, self.stack_dim, self._stack_dim_name, blank)

    def _pieces(self, value: Any) -> Sequence[Any]:
        """The piece for each member of a value that has this batch size, or of a constant."""
        members, dim = self.tensordicts, self.stack_dim
        if isinstance(value, BatchExempt):
            return [value._rebatched(member._batch_size) for member in members]
        if isinstance(value, Dealt):
            return value.pieces
        if isinstance(value, Members) and value.stack_dim == dim:
            return value.tensordicts
        if isinstance(value, builtin.NonTensorDataBase) and self._ragged:
            return [value._like({}, m._batch_size, m._names, value._device) for m in members]
        if isinstance(value, Node) or (isinstance(value, Tensor) and value.ndim):
            return value.unbind(dim)  # type: ignore[union-attr]
        return [value] * len(members)

    def _rows(self, others: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        columns = [self._pieces(other) for other in others]
        for column in columns:
            if len(column) != len(self.tensordicts):
                raise RuntimeError(
                    f"batch dimension mismatch: the lazy stack has {len(self.tensordicts)} members "
                    f"on dimension {self.stack_dim}, and the other operand has {len(column)}."
                )
        return zip(self.tensordicts, *columns)

    def _parts(self, *others: Any) -> Iterator[tuple[Any, ...]]:
        for member, *pieces in self._rows(others):
            yield from member._parts(*pieces)

    def _by_part(self, function: Callable[..., Any], *others: Any) -> Any:
        if not self.tensordicts:
            blank = self._blank._by_part(function, *[self._blank] * len(others))
            if blank is None:
                return None
            return self._of([], self.stack_dim, self._stack_dim_name, blank)
        results = [member._by_part(function, *pieces) for member, *pieces in self._rows(others)]
        if all(result is None for result in results):
            return None
        return self._restacked(
            member.empty() if result is None else result
            for member, result in zip(self.tensordicts, results)
        )

    def _parts_at(self, index: tuple[Any, ...], *others: Any) -> Iterator[tuple[Any, ...]]:
        where = route(index, self.stack_dim, len(self.tensordicts))
        for (number, inner), *pieces in zip(where.picks, *(cut(x, where) for x in others)):
            yield from self.tensordicts[number]._parts_at(inner, *pieces)

    # Batch operations.

    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Any:
        if len(index) == 1 and type(index[0]) is int and not self.stack_dim:
            return self.tensordicts[index[0]]
        where = route(index, self.stack_dim, len(self.tensordicts))
        if not where.picks:
            return self._emptied(lambda leaf: leaf[index], batch_size, names)
        dims = range(where.dim, where.dim + len(where.shape))
        layout = without_dims(batch_size, dims), without_names(names, dims)
        # A write to one row must not show in another, so a member that is picked twice makes all
        # of them copies. So do tensors that pair members with positions: they reach each as ints.
        is_copy = sum(map(is_advanced, index)) > 1 or self._repeats(where.picks)
        cells = []
        for number, inner in where.picks:
            member = self.tensordicts[number]
            if not selects_all(inner):
                member = member[inner] if self._ragged else member._index(inner, *layout)
            if is_copy and not self._is_non_tensor and not any(map(is_advanced, inner)):
                member = copied(member)
            cells.append(member)
        return self._nested(cells, dims, where.shape, names)

    def _repeats(self, picks: list[tuple[int, Any]]) -> bool:
        count = len(self.tensordicts)
        return len({number % count for number, _ in picks}) < len(picks)

    def _reshape(self, function: Function, batch_size: Size, names: Names) -> Any:
        if 0 in batch_size:
            return self._emptied(function, batch_size, names)
        result = reshaped(self, function, batch_size, names)
        return super()._reshape(function, batch_size, names) if result is None else result

    def _emptied(self, function: Function, batch_size: Size, names: Names) -> Any:
        """A result without elements. It is dense, since no member is left to hold the keys."""
        count, dim = len(self.tensordicts), self.stack_dim
        keys = set(self._keys())
        first = self._first._by_part(
            lambda part: part._holding({k: v for k, v in part._items() if k in keys})
        )

        def on_leaf(leaf: Tensor) -> Tensor:
            return function(leaf.unsqueeze(dim).expand(with_dim(leaf.shape, dim, count)))

        shape = on_leaf(torch.empty(()).expand([abs(size) for size in first._batch_size])).shape
        return first._reshape(on_leaf, shape, as_names(names))


def _sort(value: Any) -> str | None:
    if isinstance(value, Node):
        return "non-tensor data" if value._is_non_tensor else "tensordicts"
    return None if value is None else "tensors"


def _listed(node: Any, key: str) -> Any:
    """The tensors under `key`, with one level of lists for each level of stacks."""
    node = node._unwrapped()
    if isinstance(node, Members):
        return [_listed(member, key) for member in node.tensordicts]
    return node._get(key)
