"""How a shape operation finishes: its lock, its `with` block, its form in place or made dense."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torch import Size, Tensor

from ..._core import builtin
from ..._core.blocks import on_exit, write_back
from ..._core.builtin import T
from ..._core.dims import Names
from ..._core.edit import replace_contents
from ..._core.locks import as_view_of, lock
from ..._core.node import Node
from ..._core.roles import roles_kept
from ..lazy.building import dense_stack_tds

Function = Callable[[Tensor], Tensor]


def inherit_lock(self: T, result: T, is_view: bool = False) -> T:
    """`result`, locked if this node is."""
    # A stack of the same members is locked through them, and must not keep them locked.
    if self._locked and not result._locked:
        lock(as_view_of(self, result) if is_view else result)
    return result


def moved(self: T, function: Function, batch_size: Size, names: Names, inplace: bool) -> T:
    """`_reshape`, whose result this node becomes if `inplace` is set."""
    if not inplace:
        return self._reshape(function, batch_size, names)
    check_replaceable(self)
    with roles_kept(self):
        replace_contents(self, self._reshape(function, batch_size, names))
    return self


def reshaped(self: T, function: Function, batch_size: Size, names: Names, inplace: bool) -> T:
    """`moved`, with the lock passed on."""
    return inherit_lock(self, moved(self, function, batch_size, names, inplace))


def undone_by(self: T, result: T, method: str, *arguments: Any) -> T:
    """Have a `with` block on `result` write `result.method(*arguments)` back to this node."""
    return on_exit(result, self, _undo, method, arguments)


def _undo(source: Any, result: Any, failed: bool, method: str, arguments: Any) -> None:
    if not failed and result is not source:
        write_back(source, getattr(result, method)(*arguments))


def check_replaceable(node: Any, allow_lazy: bool = False) -> None:
    """Refuse a tree that cannot take other leaves and another batch size."""
    inner = node._unwrapped()
    if (inner._has_members() or inner._is_view or inner._external) and not allow_lazy:
        raise NotImplementedError(
            f"inplace=True cannot change the shape of a {type(inner).__name__}. "
            "Call to_tensordict() first."
        )
    node._check_unlocked()
    for child in node._children():
        if not child._is_non_tensor:
            check_replaceable(child, allow_lazy)


def dense_where_alike(node: Any) -> Any:
    """A new tree without its needless lazy stacks, so that a write to a leaf of it is not lost."""
    while depth := _stacks_deep(node):
        if node._is_non_tensor or 0 in node._batch_size:
            return node
        names, node = node._names, dense_stack_tds(node)
        if names is not None:
            node.names = list(names)
        if _stacks_deep(node) >= depth:
            return node
    for key, value in list(node._items()):
        if not isinstance(value, Tensor) and (dense := dense_where_alike(value)) is not value:
            node._put(key, dense)
    return node


def _stacks_deep(node: Any) -> int:
    if not node._has_members():
        return 0
    stack = node._unwrapped()
    return 1 + _stacks_deep(stack._first) if isinstance(stack, builtin.LazyStackedTensorDict) else 1


def with_object_rows(node: Any, dims: list[int]) -> Any:
    """A new tree in which each `NonTensorData` has become a stack along the added `dims`."""
    if isinstance(node, builtin.NonTensorData):
        return node._stacked_view(dims)
    if node._stable_leaves:
        inner = node._unwrapped()
        for key, value in inner._copied_items().items():
            if type(value) is not Tensor and isinstance(value, Node):
                inner._put(key, with_object_rows(value, dims))
    return node
