"""Keeping parameters parameters, and buffers buffers, while a method replaces the leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from . import builtin
from .keys import Path
from .node import Node


def leaves_by_path(node: Node, path: Path = ()) -> dict[Path, Tensor]:
    leaves = {}
    for key, value in node._items():
        if isinstance(value, Tensor):
            leaves[*path, key] = value
        else:
            leaves.update(leaves_by_path(value, (*path, key)))
    return leaves


def restore_roles(
    node: Any, before: dict[Path, Tensor], merge: Callable[[Tensor, Tensor], Tensor]
) -> None:
    """Put `merge(old, new)` for each leaf that is no longer the one in `before`."""
    made: dict[int, Tensor] = {}
    for path, new in leaves_by_path(node).items():
        old = before.get(path)
        if old is not None and new is not old:
            if id(old) not in made:
                made[id(old)] = merge(old, new)
            node._find(path[:-1])._put(path[-1], made[id(old)])


@contextmanager
def roles_kept(node: Any, same_objects: bool = True) -> Iterator[None]:
    """Around a block that gives the leaves a new form, for each `TensorDictParams` in `node`.

    With `same_objects`, a parameter or buffer takes the new data itself where it can.
    """
    nodes = [node]
    held: list[tuple[Any, dict[Path, Tensor]]] = []
    for below in nodes:
        if isinstance(below, nn.Module):
            content: Any = below._tensordict
            held.append((content, leaves_by_path(content)))
        else:
            nodes += below._children()
    yield
    for content, before in held:
        restore_roles(content, before, refilled if same_objects else in_role)


def replace_leaves(node: Node, leaves: Iterable[Tensor]) -> None:
    """Store the same data in a new form, given in the order of `node._tensors()`."""
    pairs = zip(node._slots(), leaves, strict=True)
    changes = [(part, key, new) for (part, key, old), new in pairs if new is not old]
    for part, _, _ in changes:
        part._check_unlocked()
    with roles_kept(node):
        for part, key, new in changes:
            part._put(key, new)


def in_role(old: Tensor, new: Tensor) -> Tensor:
    """`new` as a parameter if `old` is one, and as a buffer if `old` is one."""
    if isinstance(old, nn.Parameter):
        trains = old.requires_grad and (new.is_floating_point() or new.is_complex())
        is_ready = isinstance(new, nn.Parameter) and new.requires_grad == trains
        return new if is_ready else nn.Parameter(new.detach(), trains)
    return new if old.requires_grad else nn.Buffer(new.detach())


def refilled(old: Tensor, new: Tensor) -> Tensor:
    """`old` itself with the data of `new` if it can take that, so that an optimizer keeps it."""
    if isinstance(new, builtin.MemoryMappedTensor):
        if not isinstance(old, nn.Parameter):
            return new
        new = new.as_subclass(Tensor)
    new = in_role(old, new)
    alike = old.shape == new.shape and old.requires_grad == new.requires_grad
    if not (alike and old.is_leaf and torch._has_compatible_shallow_copy_type(old, new)):
        return new
    grad, old.grad = old.grad, None
    old.data = new.data
    old.grad = None if grad is None else grad.to(new)
    return old


Slot = tuple[Node, str, Tensor]


def named_slots(node: Node, prefix: str = "") -> dict[str, Slot]:
    """Where each tensor is stored, by its dotted name."""
    slots: dict[str, Slot] = {}
    for key, value in node._items():
        if isinstance(value, Tensor):
            slots[prefix + key] = (node, key, value)
        else:
            slots.update(named_slots(value, f"{prefix}{key}."))
    return slots
