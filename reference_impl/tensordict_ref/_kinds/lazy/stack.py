"""The lazy stack, which answers each primitive and hook from its members."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

import torch
from torch import Size, Tensor

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core import member_objects as joining
from ..._core.dims import (
    Names,
    as_names,
    as_size,
    resolve_dim,
    spelled,
    with_dim,
    without_names,
)
from ..._core.errors import IndexRuntimeError, IndexValueError
from ..._core.keys import Key, as_path
from ..._core.member_tensors import are_plain, common_dtype, common_shape, joined, stacked
from ..._core.names import set_names
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.options import deprecated
from ..._core.stacks import check_device, check_members, checked_stack_dim, stack_lazily
from ..._core.trees import missing
from ..._core.values import is_ready
from ..._ops.shape.results import inherit_lock, undone_by
from ..shortcuts import copy_each, update_each
from . import indexing
from .indexing import copied
from .lists import PerMember, split_list
from .reshaping import Function, reshaped


def _hook(name: str, summary: str) -> property:
    def read(self: LazyStackedTensorDict) -> Callable[[Any], Any] | None:
        deprecated(name)
        return getattr(self, f"_{name}")

    def assign(self: LazyStackedTensorDict, function: Callable[[Any], Any] | None) -> None:
        deprecated(name)
        setattr(self, f"_{name}", function)

    read.__doc__ = summary
    return property(read, assign)


class LazyStackedTensorDict(TensorDictBase):
    """A stack that keeps its tensordicts apart, and joins their entries when they are read."""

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

    hook_in = _hook("hook_in", "A function to apply to each value that is written to the stack.")
    hook_out = _hook("hook_out", "A function to apply to each value that is read from the stack.")

    def __init__(
        self,
        *tensordicts: Any,
        stack_dim: int = 0,
        hook_out: Callable[[Any], Any] | None = None,
        hook_in: Callable[[Any], Any] | None = None,
        batch_size: Sequence[int] | None = None,
        device: torch.device | str | int | None = None,
        names: Sequence[str | None] | None = None,
        stack_dim_name: str | None = None,
        strict_shape: bool = False,
    ) -> None:
        members = list(tensordicts)
        blank = None if members else builtin.TensorDict({}, batch_size, device)
        stack_dim = checked_stack_dim(members or [blank], stack_dim, strict_shape)
        self._hold(members, stack_dim, stack_dim_name, blank)
        if members and batch_size is not None and as_size(batch_size) != self._batch_size:
            raise RuntimeError(
                f"batch_size is {list(batch_size)}, and the members stack to "
                f"{list(self._batch_size)}."
            )
        if members and device is not None:
            check_device(members, device)
        if names is not None and stack_dim_name not in (None, *names[stack_dim : stack_dim + 1]):
            raise ValueError(f"names is {list(names)}, and stack_dim_name is {stack_dim_name!r}.")
        if names is not None:
            self.names = names
        if hook_in is not None:
            self.hook_in = hook_in
        if hook_out is not None:
            self.hook_out = hook_out

    @classmethod
    def from_dict(  # type: ignore[override]
        cls,
        input_dict: Mapping[str, Any] | Sequence[Mapping[Any, Any]],
        *other: Any,
        auto_batch_size: bool = False,
        batch_size: Sequence[int] | None = None,
        device: torch.device | str | int | None = None,
        batch_dims: int | None = None,
        stack_dim_name: str | None = None,
        stack_dim: int = 0,
        names: Sequence[str | None] | None = None,
    ) -> Self:
        """Build a lazy stack with one member for each dict."""
        if names is not None and stack_dim_name is not None:
            raise ValueError("Pass names or stack_dim_name, not both.")
        if isinstance(input_dict, Mapping):
            input_dict = [input_dict[str(number)] for number in range(len(input_dict))]
        members = [
            builtin.TensorDict.from_dict(
                row,
                *other,
                batch_size=batch_size,
                device=device,
                auto_batch_size=auto_batch_size,
                batch_dims=batch_dims,
            )
            for row in input_dict
        ]
        stack = cls(*members, stack_dim=stack_dim, stack_dim_name=stack_dim_name)
        if names is not None:
            stack.names = names
        return stack

    @classmethod
    def from_list(
        cls,
        input: Sequence[Mapping[Any, Any]],
        *,
        auto_batch_size: bool | None = None,
        batch_size: Sequence[int] | None = None,
        device: torch.device | str | int | None = None,
        batch_dims: int | None = None,
        names: Sequence[str | None] | None = None,
        lazy: bool | None = None,
    ) -> Self:
        """Build a lazy stack with one member for each dict."""
        if lazy is False:
            raise ValueError("lazy=False gives no lazy stack. Call TensorDict.from_list().")
        return cls.from_dict(
            input,
            auto_batch_size=batch_dims is not None if auto_batch_size is None else auto_batch_size,
            batch_size=batch_size,
            device=device,
            batch_dims=batch_dims,
            names=names,
        )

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
            shape = members[0]._batch_size
            for member in members:
                if member._batch_size != shape:
                    shape = common_shape([member._batch_size for member in members])
                    break
            self._ragged = shape if -1 in shape else None

    def _restacked(self, members: Iterable[Any]) -> Any:
        """A stack of other members, along the same dimension."""
        members, dim, name = list(members), self.stack_dim, self._stack_dim_name
        # A stack that was built of tensorclasses stays a stack, and becomes no tensorclass.
        if type(members[0]) is type(self._first) and not members[0]._is_non_tensor:
            return LazyStackedTensorDict._of(members, dim, name)
        return stack_lazily(members, dim, name)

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
    def _count(self) -> int:
        return len(self.tensordicts)

    @property
    def _batch_size(self) -> Size:
        inner = self._ragged or self._first._batch_size
        return with_dim(inner, self.stack_dim, self._count)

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
        inner = without_names(names, [self.stack_dim])
        for member in self.tensordicts or [self._blank]:
            member._names = inner
        self._stack_dim_name = names[self.stack_dim] if names else None

    @property
    def _device(self) -> torch.device | None:
        return self._first._device

    @_device.setter
    def _device(self, device: torch.device | None) -> None:
        for member in self.tensordicts or [self._blank]:
            member._device = device

    @property
    def _locked(self) -> bool:
        for member in self.tensordicts:
            if not member._locked:
                return self._locked_itself
        return self._locked_itself or len(self.tensordicts) > 0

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
        for member in self.tensordicts[1:]:
            if (own := list(member._keys())) != keys:
                held = set(own)
                keys = [key for key in keys if key in held]
        return keys

    def _has(self, key: str) -> bool:
        for member in self.tensordicts:
            if not member._has(key):
                return False
        return len(self.tensordicts) > 0

    def _peek_items(self) -> Iterable[tuple[str, Any]]:
        if not self.tensordicts:
            return super()._peek_items()
        first, *others = self.tensordicts
        items = first._peek_items()
        keys = list(first._keys())
        for member in others:
            if (own := list(member._keys())) != keys:
                held = set(own)
                items = [(key, value) for key, value in items if key in held]
        return [
            item if type(item[1]) is Tensor else (item[0], self._peek(item[0])) for item in items
        ]

    def _children(self) -> Iterable[Node]:
        return self.tensordicts

    def _get(self, key: str) -> Any:
        values = []
        for member in self.tensordicts:
            values.append(member._get(key))
        value = self._join(key, values)
        return value if self._hook_out is None or value is None else self._hook_out(value)

    def _fast_get(self, key: tuple[Any, ...]) -> Any:
        # Asking each member for the whole path spares a lazy stack for each level on the way.
        values = []
        for member in self.tensordicts:
            if type(value := member._fast_get(key)) is not Tensor:
                return None
            values.append(value)
        has_plain_result = values and self._hook_out is None
        return stacked(values, self.stack_dim, key[-1]) if has_plain_result else None

    def _join(self, key: str, values: list[Any]) -> Any:
        if are_plain(values):
            return stacked(values, self.stack_dim, key)
        if _are_dense(values):
            return LazyStackedTensorDict._of(values, self.stack_dim, self._stack_dim_name)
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
        return stack_lazily(values, self.stack_dim, self._stack_dim_name)

    def _peek(self, key: str) -> Any:
        values, leaves = [], []
        for member in self.tensordicts:
            if (value := member._peek(key)) is None:
                return None
            values.append(value)
            if not isinstance(value, Node):
                leaves.append(value)
        return leaves[0] if leaves else self._join(key, values)

    def _peek_shape(self, key: str) -> Any:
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
        return split_list(self, key, value)

    def _put(self, key: str, value: Any) -> None:
        for member, piece in zip(self.tensordicts, self._pieces(value)):
            member._put(key, piece)

    def _fast_set(self, key: Any, value: Any, inplace: bool) -> bool:
        if type(key) is not str or self._hook_in is not None:
            return False
        members, dim = self.tensordicts, self.stack_dim
        if not members or (self._locked_itself and not inplace):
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
                member._data[key] = piece
            return True
        leaves = [member._data.get(key) for member in members]
        return are_plain(leaves) and copy_each(leaves, list(pieces))

    def _fast_update(self, source: Any) -> bool:
        if not isinstance(source, LazyStackedTensorDict) or source.stack_dim != self.stack_dim:
            return False
        ours, theirs = self.tensordicts, source.tensordicts
        return 0 < len(ours) == len(theirs) and update_each(list(zip(ours, theirs)))

    def _fast_copy(self, source: Any, rows: int | slice | Tensor | None = None) -> bool:
        if not isinstance(rows, int) or self.stack_dim:
            return False
        return self.tensordicts[rows]._fast_copy(source)

    def _drop(self, key: str) -> None:
        for member in self.tensordicts:
            if member._has(key):
                member._drop(key)

    _write = indexing.write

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
        if isinstance(value, PerMember):
            return value.pieces
        if isinstance(value, LazyStackedTensorDict) and value.stack_dim == dim:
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
        if others:
            results = [row[0]._by_part(function, *row[1:]) for row in self._rows(others)]
        else:
            results = [member._by_part(function) for member in self.tensordicts]
        absent = [at for at, result in enumerate(results) if result is None]
        if len(absent) == len(results):
            return None
        for at in absent:
            results[at] = self.tensordicts[at].empty()
        return self._restacked(results)

    _parts_at = indexing.parts_at

    # Batch operations.

    _index = indexing.read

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

    # Members.

    def insert(self, index: int, tensordict: Any) -> None:
        """Add a member before position `index`."""
        self._add(index, [tensordict])

    def append(self, tensordict: Any) -> None:
        """Add a member at the end."""
        self._add(len(self.tensordicts), [tensordict])

    def extend(self, tensordict: Sequence[Any] | Node) -> None:
        """Add several members at the end."""
        new = self._pieces(tensordict) if isinstance(tensordict, Node) else tensordict
        self._add(len(self.tensordicts), list(new))

    def _add(self, index: int, new: list[Any]) -> None:
        super()._check_unlocked()
        check_members(new)
        if not new:
            return
        model = self.tensordicts[0] if self.tensordicts else new[0]
        shape = self._ragged or model._batch_size
        for member in new:
            size = member._batch_size
            if len(size) != len(shape) or any(s not in (-1, own) for s, own in zip(shape, size)):
                raise ValueError(
                    f"The batch size {list(size)} does not fit members of {list(shape)}."
                )
            if len(size) < self.stack_dim:
                raise ValueError(f"The batch size {list(size)} has no dimension {self.stack_dim}.")
            if member._device != model._device:
                raise ValueError(
                    f"The new member is on {member._device}, and the stack on {model._device}."
                )
            if _holds(member, self):
                raise ValueError("A lazy stack cannot be a part of one of its own members.")
        self.tensordicts[index:index] = new

    # Where the meaning differs from that of a dense tensordict.

    @property
    def names(self) -> list[str | None]:
        """The names of the batch dimensions."""
        for member in self.tensordicts:
            if member._names != self._first._names:
                raise ValueError(
                    f"The members disagree on their names: {self._first.names} and {member.names}."
                )
        return super().names

    @names.setter
    def names(self, names: Iterable[str | None] | None) -> None:
        set_names(self, names)

    def repeat_interleave(
        self, repeats: Tensor | int, dim: int | None = None, **options: Any
    ) -> Self:
        """Repeat each element of the batch next to itself."""
        ndim = len(self._batch_size)
        if dim is None and ndim == 1:
            dim = 0
        along_stack = dim in (self.stack_dim, self.stack_dim - ndim)
        if not along_stack or options.get("inplace"):
            return super().repeat_interleave(repeats, dim, **options)
        numbers = torch.arange(len(self.tensordicts), device=getattr(repeats, "device", "cpu"))
        numbers = numbers.repeat_interleave(repeats, output_size=options.get("output_size"))
        if not len(numbers):
            return self[(slice(None),) * self.stack_dim + (numbers,)]
        return self._restacked(copied(self.tensordicts[number]) for number in numbers.tolist())

    def flatten(
        self, start_dim: int | None = None, end_dim: int | None = None, *, inplace: bool = False
    ) -> Self:
        """Return a tensordict in which a run of batch dimensions is merged into one."""
        ndim = len(self._batch_size)
        start = resolve_dim(start_dim or 0, ndim, IndexValueError)
        end = resolve_dim(-1 if end_dim is None else end_dim, ndim, IndexValueError)
        if inplace or -1 not in self._batch_size[start : end + 1] or start == end:
            return super().flatten(start_dim, end_dim, inplace=inplace)
        if start != self.stack_dim:
            raise RuntimeError("A size of -1 merges only with the stack dimension before it.")
        rows = [row for m in self.tensordicts for row in m.flatten(start, end - 1).unbind(start)]
        return stack_lazily(rows, start)

    # The hooks would give the same results. These are faster, and `torch.compile` can trace them.

    def unbind(self, dim: int) -> tuple[Self, ...]:
        """Return the slices of the tensordict along a batch dimension, without that dimension."""
        if dim == self.stack_dim:
            return tuple(self.tensordicts)
        if self._batch_size[resolve_dim(dim, len(self._batch_size))] < 0:
            raise RuntimeError(f"The members differ in the size of dimension {dim}.")
        return super().unbind(dim)

    def unsqueeze(self, dim: int) -> Self:
        """Return a tensordict with one more batch dimension, of size 1."""
        if not self.tensordicts:
            return super().unsqueeze(dim)
        dim, own = resolve_dim(dim, len(self._batch_size) + 1, IndexRuntimeError), self.stack_dim
        members = [member.unsqueeze(dim - (dim > own)) for member in self.tensordicts]
        result = stack_lazily(members, own + (dim <= own), self._stack_dim_name)
        return undone_by(self, inherit_lock(self, result, is_view=True), "squeeze", dim)

    def _permuted(self, order: list[int]) -> Any:
        own, members = self.stack_dim, self.tensordicts
        inner = [dim - (dim > own) for dim in order if dim != own]
        if inner != sorted(inner):
            members = [member.permute(inner) for member in members]
        return stack_lazily(list(members), order.index(own), self._stack_dim_name)

    # Deprecated.

    def get_nestedtensor(
        self, key: Key, default: Any = NO_DEFAULT, *, layout: torch.layout | None = None
    ) -> Tensor:
        """Return the members' values at a key as a nested tensor."""
        deprecated("get_nestedtensor()", "Use get(key, as_nested_tensor=True).")
        if self.stack_dim:
            raise RuntimeError(f"A nested tensor needs stack_dim 0, not {self.stack_dim}.")
        values = [member._find(as_path(key)) for member in self.tensordicts]
        if any(value is None for value in values) and not isinstance(default, Tensor):
            if default is NO_DEFAULT:
                raise missing(self, key)
            return default
        values = [default if value is None else value for value in values]
        return joined(values, as_nested_tensor=True, layout=layout or torch.strided)

    def valid_keys(
        self,
        include_nested: bool = False,
        leaves_only: bool = False,
        is_leaf: Callable[[type], bool] | None = None,
        *,
        sort: bool = False,
    ) -> Iterable[Key]:
        """Return the keys that every member has."""
        deprecated("valid_keys()", "Use keys().")
        return self.keys(include_nested, leaves_only, is_leaf, sort=sort)


def _holds(node: Node, target: Node) -> bool:
    node = node._unwrapped()
    return node is target or any(_holds(child, target) for child in node._children())


def _are_dense(values: list[Any]) -> bool:
    for value in values:
        if type(value) is not builtin.TensorDict:
            return False
    return len(values) > 0


def _sort(value: Any) -> str | None:
    if isinstance(value, Node):
        return "non-tensor data" if value._is_non_tensor else "tensordicts"
    return None if value is None else "tensors"


def _listed(node: Any, key: str) -> Any:
    """The tensors under `key`, with one level of lists for each level of stacks."""
    node = node._unwrapped()
    if isinstance(node, LazyStackedTensorDict):
        return [_listed(member, key) for member in node.tensordicts]
    return node._get(key)
