"""The lazy stack's own public methods."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.dims import as_size, resolve_dim
from ..._core.errors import IndexRuntimeError, IndexValueError
from ..._core.keys import Key, as_path
from ..._core.member_tensors import joined
from ..._core.names import set_names
from ..._core.node import NO_DEFAULT, Node
from ..._core.options import deprecated
from .members import Members, copied, stack_lazily
from .reshaping import Function


def _hook(name: str, summary: str) -> property:
    def read(self: Members) -> Any:
        deprecated(name)
        return getattr(self, f"_{name}")

    def assign(self: Members, function: Callable[[Any], Any] | None) -> None:
        deprecated(name)
        setattr(self, f"_{name}", function)

    read.__doc__ = summary
    return property(read, assign)


class LazyStackedTensorDict(Members):
    """A stack that keeps its tensordicts apart, and joins their entries when they are read."""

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
        super(Members, self)._check_unlocked()
        _check_members(new)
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

    def _regrouped(self, result: Any, dim: int) -> Any:
        # A stack of one member leaves no trace in the shape of the result.
        if result._has_members() or 0 in result._batch_size:
            return result
        name = result._names[dim] if result._names else None
        return self._passed_on(stack_lazily(list(result.unbind(dim)), dim, name))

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
        return self._undone_by(self._passed_on(result, is_view=True), "squeeze", dim)

    def _permuted(self, order: list[int], function: Function) -> Self:
        if not self.tensordicts or order == sorted(order):
            return super()._permuted(order, function)
        own, members = self.stack_dim, self.tensordicts
        inner = [dim - (dim > own) for dim in order if dim != own]
        members = [
            member.permute(inner) if inner != sorted(inner) else member for member in members
        ]
        result = stack_lazily(members, order.index(own), self._stack_dim_name)
        result = self._passed_on(result, is_view=True)
        return self._undone_by(result, "movedim", range(len(order)), order)

    # Deprecated.

    def get_nestedtensor(
        self, key: Key, default: Any = NO_DEFAULT, *, layout: torch.layout | None = None
    ) -> Any:
        """Return the members' values at a key as a nested tensor."""
        deprecated("get_nestedtensor()", "Use get(key, as_nested_tensor=True).")
        if self.stack_dim:
            raise RuntimeError(f"A nested tensor needs stack_dim 0, not {self.stack_dim}.")
        values = [member._find(as_path(key)) for member in self.tensordicts]
        if any(value is None for value in values) and not isinstance(default, Tensor):
            if default is NO_DEFAULT:
                raise self._missing(key)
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
    ) -> Any:
        """Return the keys that every member has."""
        deprecated("valid_keys()", "Use keys().")
        return self.keys(include_nested, leaves_only, is_leaf, sort=sort)


def checked_stack_dim(members: list[Any], dim: int, strict_shape: bool) -> int:
    """`dim` counted from the front, once it is sure that these can be stacked along it."""
    _check_members(members)
    first = members[0]
    shape, device = first._batch_size, first._device
    for member in members:
        size = member._batch_size
        if len(size) != len(shape) or (strict_shape and size != shape):
            raise RuntimeError(f"Cannot stack the batch sizes {list(shape)} and {list(size)}.")
        if member._device != device and not first._is_non_tensor:
            raise RuntimeError(f"Cannot stack the devices {device} and {member._device}.")
    if not -len(shape) - 1 <= dim <= len(shape):
        raise IndexRuntimeError(
            f"The stack dimension {dim} is out of range for {len(shape) + 1} batch dimensions."
        )
    return dim % (len(shape) + 1)


def check_device(members: list[Any], device: Any) -> None:
    """Refuse a device that the members are not on: a stack holds them as they are."""
    wanted = torch.device(device)
    for member in members:
        found = [member._device] if member._device else [leaf.device for leaf in member._tensors()]
        for own in found:
            if own.type != wanted.type or wanted.index not in (None, own.index or 0):
                raise ValueError(
                    f"device is {wanted}, and a member is on {own}. Call to() on the stack instead."
                )


def _check_members(members: list[Any]) -> None:
    for member in members:
        if not isinstance(member, Node):
            raise TypeError(f"A lazy stack holds tensordicts, not a {type(member).__name__}.")


def _holds(node: Node, target: Node) -> bool:
    node = node._unwrapped()
    return node is target or any(_holds(child, target) for child in node._children())
