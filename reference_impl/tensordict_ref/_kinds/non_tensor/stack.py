"""One Python object for each position of a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Size

from ..._core.dims import Names, without_dims, without_names
from ..._core.index import Index, is_view
from ..._core.leaves import is_non_tensor
from ..._core.member_objects import same_value
from ..._core.options import deprecated
from ..lazy.reshaping import Function, positions, same_storage
from ..lazy.routes import cut, route
from ..lazy.stack import LazyStackedTensorDict
from .base import NonTensorNode, check_options
from .data import NonTensorData, NonTensorDataBase
from .linked import LinkedList

_NO_BATCH = Size()


class _MembersOnDemand:
    """Makes the members of a column when they are first read, and costs nothing afterwards."""

    def __get__(self, stack: Any, owner: type) -> Any:
        if stack is None:
            return self
        members = [NonTensorData._new(item, _NO_BATCH, None, None) for item in stack._column or ()]
        members = stack.__dict__.setdefault("tensordicts", members)  # Another thread may be first.
        stack._column = None
        return members


class NonTensorStack(NonTensorNode, LazyStackedTensorDict):  # type: ignore[misc]
    """An entry that holds a Python object for each batch element."""

    # The objects of a long column, for as long as nothing has needed a member for each of them.
    # The list is never changed, so copies share it.
    _column: list[Any] | None = None
    tensordicts: Any = _MembersOnDemand()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*map(_wrapped, args), **kwargs)
        if not args:
            blank = self._blank
            self._blank = NonTensorData._new(None, blank._batch_size, blank._names, blank._device)

    @classmethod
    def _of_column(cls, objects: list[Any]) -> Self:
        """The unchecked constructor of a stack with one batch dimension. It owns `objects`."""
        if not objects:
            return cls()
        self = cls.__new__(cls)
        self.stack_dim, self._column = 0, objects
        self._blank = NonTensorData._new(None, _NO_BATCH, None, None)
        return self

    def _hold(self, members: list[Any], dim: int, name: str | None, blank: Any) -> None:
        super()._hold(members, dim, name, blank)
        self._column = None

    @property
    def _first(self) -> Any:
        return self._blank if self._column or not self.tensordicts else self.tensordicts[0]

    @property
    def _count(self) -> int:
        return len(self._column or self.tensordicts)

    def _detached(self) -> Self:
        return self._of_column(self._column) if self._column else super()._detached()

    @classmethod
    def from_list(cls, non_tensors: Sequence[Any]) -> Self:  # type: ignore[override]
        """Build a stack from nested lists, with one batch dimension for each level."""
        return cls._from_rows(non_tensors, None)

    @classmethod
    def _from_rows(cls, rows: Sequence[Any], depth: int | None) -> Self:
        """As `from_list`. Lists below `depth` levels, or beside other items, are values."""
        if depth != 1 and rows and all(isinstance(row, list) for row in rows):
            inner = [cls._from_rows(row, depth and depth - 1) for row in rows]
            if len({len(row._batch_size) for row in inner}) > 1:
                inner = [cls._from_rows(row, 1) for row in rows]
            return cls(*inner)
        return cls(*rows)

    @classmethod
    def from_nontensordata(cls, non_tensor: NonTensorData) -> NonTensorData | NonTensorStack:
        """Return a stack with a copy of the object in each batch element."""
        deprecated("from_nontensordata()", "Use maybe_to_stack().")
        return non_tensor.maybe_to_stack()._cloned()

    def maybe_to_stack(self) -> Self:
        """Return a stack in which each batch element can have a value of its own."""
        members = [member.maybe_to_stack() for member in self.tensordicts]
        return self._of(members, self.stack_dim, self._stack_dim_name, self._blank)

    @property  # type: ignore[misc]
    def data(self) -> Any:
        """The object that every element holds."""
        objects = [part._object for (part,) in self._parts()]
        if not objects or not all(same_value(objects[0], other) for other in objects):
            raise AttributeError("The elements hold no one value. Read them with tolist().")
        return objects[0]

    def tolist(self, *, as_linked_list: bool = False, **options: Any) -> Any:
        """Return the objects in nested lists."""
        check_options(LazyStackedTensorDict.tolist, options)
        rows = list(self._column or [member.tolist() for member in self.tensordicts])
        if self.stack_dim and not rows:
            rows = torch.empty(self._batch_size, device="cpu").tolist()
        elif self.stack_dim:
            rows = _moved(rows, self.stack_dim)
        return LinkedList._of(rows, self, ()) if as_linked_list else rows

    def _content(self) -> Any:
        return self.tolist(as_linked_list=True)

    def _add(self, index: int, new: list[Any]) -> None:
        super()._add(index, [_wrapped(item) for item in new])

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        dim, count = self.stack_dim, len(self.tensordicts)
        if batch_size[dim : dim + 1] != (count,):
            raise RuntimeError(
                f"batch dimension mismatch, got self.batch_size={batch_size} and non-tensor data "
                f"of batch size {self._batch_size}."
            )
        size, inner = without_dims(batch_size, [dim]), without_names(names, [dim])
        members = [
            member._like({}, member._batch_size if -1 in size else size, inner, device)
            for member in self.tensordicts
        ]
        blank = None if members else NonTensorData._new(None, size, inner, device)
        return self._of(members, dim, names[dim] if names else None, blank)

    def _lone_element(self, row: Any) -> Any:
        is_member = type(row) is int and not self.stack_dim and self._keeper is None
        return self.tensordicts[row]._lone_element(None) if is_member else None

    def _may_refuse(self) -> bool:
        return self._keeper is not None or self._first._may_refuse()

    def _overwritten(self, index: Index, new: Any) -> None:
        where = route(index, self.stack_dim, len(self.tensordicts))
        pieces = [new] * len(where.picks) if isinstance(new, NonTensorDataBase) else cut(new, where)
        for (number, inner), piece in zip(where.picks, pieces):
            member = self.tensordicts[number]
            # A keeper that the whole stack shares hears of the write once, at its end.
            write = member._overwritten if member._keeper is self._keeper else member._written
            write(inner, piece)

    def _index(self, index: Index, batch_size: Size, names: Names) -> Any:
        column = self._column
        if column and not names and len(index) == len(batch_size) == 1 and not is_view(index):
            picked = torch.arange(self._count, device="cpu")[index[0].cpu()]
            return self._of_column([column[at] for at in picked.tolist()])
        result = super()._index(index, batch_size, names)
        # The elements are shared exactly where the tensors beside them are.
        return result if is_view(index) else result._detached()

    def _reshape(self, function: Function, batch_size: Size, names: Names) -> Any:
        if 0 in batch_size or 0 in self._batch_size or -1 in self._batch_size:
            return super()._reshape(function, batch_size, names)
        if any(part._batch_size for (part,) in self._parts()):
            return super()._reshape(function, batch_size, names)
        # Each position has an element of its own, and so has each position of the result.
        before = positions(self._batch_size)
        after = function(before)
        elements = _flat_elements(self)
        cells = [elements[number] for number in after.flatten().tolist()]
        if not same_storage(after, before):
            cells = [cell._detached() for cell in cells]
        return self._nested(cells, range(after.ndim), after.shape, names)

    def _emptied(self, function: Function, batch_size: Size, names: Names) -> Any:
        dim = list(batch_size).index(0)
        layout = without_dims(batch_size, [dim]), without_names(names, [dim]), self._device
        return self._of([], dim, names[dim] if names else None, NonTensorData._new(None, *layout))


def _flat_elements(stack: NonTensorStack) -> list[Any]:
    """The elements in row-major order, if none has batch dimensions."""
    elements: list[Any] = [None] * stack._batch_size.numel()

    def place(node: Any, numbers: Any) -> None:
        if not node._has_members():
            elements[numbers] = node
            return
        for member, own in zip(node.tensordicts, np.moveaxis(numbers, node.stack_dim, 0)):
            place(member, own)

    place(stack, np.arange(len(elements)).reshape(stack._batch_size))
    return elements


def _wrapped(item: Any) -> Any:
    return item if is_non_tensor(item) else NonTensorData._new(item, _NO_BATCH, None, None)


def _moved(rows: list[Any], depth: int) -> list[Any]:
    """Nested lists whose first level has gone `depth` levels down."""
    if not depth:
        return rows
    if any(len(row) != len(rows[0]) for row in rows):
        raise RuntimeError("Members that differ in size before the stack dimension form no list.")
    return [_moved(list(column), depth - 1) for column in zip(*rows)]
