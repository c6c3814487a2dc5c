"""Copies: deep, shallow, contiguous, empty and detached."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.batch import is_resizable, names_kept
from ..._core.builtin import T
from ..._core.dims import as_size
from ..._core.jagged import is_jagged, rows_of
from ..._core.keys import Path, as_key
from ..._core.leaves import detached, is_stack, itself
from ..._core.names import set_names
from ..._core.node import NO_DEFAULT, Node, follow_tensors
from ..._core.roles import replace_leaves
from ..._core.torch_functions import twin
from ..._core.trees import locked_like


def clone(self: T, recurse: bool = True, **kwargs: Any) -> T:
    """Return an unlocked copy of the same kind."""
    if kwargs:
        raise TypeError(f"{type(self).__name__}.clone() takes no option {sorted(kwargs)}.")
    # Nested nodes clone themselves, since some kinds keep ties or copy the objects they hold.
    return self._by_part(_deep if recurse else _shallow)


def copy(self: T) -> T:
    """Return a copy of the structure that holds the same leaves."""
    return self.clone(False)


def __copy__(self: T) -> T:
    """Answer `copy.copy` with a shallow copy."""
    return self.clone(False)


def __deepcopy__(self: T, memo: dict[int, Any]) -> T:
    """Answer `copy.deepcopy` with a clone."""
    return self.clone()


def contiguous(self: T, *, canonical: bool = False, inplace: bool = False) -> T:
    """Return a tensordict whose leaves are contiguous."""
    pack = _canonical if canonical else _contiguous
    if not inplace:
        result = _gathered(self, pack)
        # As documented, a name that only the stack dimension of a lazy stack has is dropped.
        if result._names and not any(part._names for (part,) in self._parts()):
            set_names(result, None)
        return result
    if not self._stable_leaves:
        raise NotImplementedError(
            f"A {type(self).__name__} builds its leaves when they are read, so it cannot be "
            "made contiguous in place."
        )
    replace_leaves(self, map(pack, self._tensors()))
    return self


def empty(
    self: T,
    recurse: bool = False,
    *,
    batch_size: Sequence[int] | None = None,
    device: torch.device | str | int | None = NO_DEFAULT,
    names: Sequence[str | None] | None = None,
) -> T:
    """Return a tensordict like this one that has no tensors."""
    if not recurse and batch_size is None and device is NO_DEFAULT and names is None:
        return self._by_part(_bare)
    if device is not NO_DEFAULT and device is not None:
        device = torch.device(device)
    size = self._batch_size if batch_size is None else as_size(batch_size)
    result = _emptied(self, recurse, size, device, ())
    if names is not None:
        set_names(result, names)
    return result


def set_data(self: T, value: Node) -> None:
    if not isinstance(value, Node):
        raise TypeError(f"`data` takes a tensordict, not {type(value)}.")
    # A new value may be another of the leaves, whose data is about to change.
    for leaf, new in [(old, new.data) for old, new in _data_pairs(self, value, ())]:
        leaf.data = new


def detach(self: T) -> T:
    """Return a tensordict of the leaves, detached from the autograd graph."""
    return locked_like(self, self._map(detached))


def detach_(self: T) -> T:
    """Detach every leaf from the autograd graph in place."""
    for leaf in self._tensors():
        # torch refuses to detach a view in place, even one that is in no graph.
        if leaf.requires_grad:
            leaf.detach_()
    return self


twin(torch.clone, "clone")


def _bare(part: Node) -> Node:
    return part._like({}, part._batch_size, part._names, part._device)


def _deep(part: Node) -> Node:
    entries = {key: value.clone() for key, value in part._items()}
    return part._like(entries, part._batch_size, part._names, part._device)


def _shallow(part: Node) -> Node:
    entries = part._copied_items()
    for key, value in entries.items():
        if type(value) is Tensor:
            continue
        if type(value) is builtin.TensorDict:
            entries[key] = _shallow(value)
        elif isinstance(value, Node):
            entries[key] = value._map(itself) if value._is_non_tensor else value.clone(False)  # type: ignore[attr-defined]
    return part._like(entries, part._batch_size, part._names, part._device)


def _contiguous(leaf: Tensor) -> Tensor:
    if is_jagged(leaf) and not leaf.is_contiguous():
        leaf = rows_of(leaf).whole()  # torch closes gaps only if the ragged dimension is 1.
    return leaf.contiguous()


def _canonical(leaf: Tensor) -> Tensor:
    if leaf.is_nested:
        return _contiguous(leaf)
    # torch calls a tensor contiguous whatever its strides are along dimensions of size 1.
    step = 1
    for length, stride in zip(reversed(leaf.shape), reversed(leaf.stride()), strict=True):
        if stride != step:
            return leaf.clone(memory_format=torch.contiguous_format)
        step *= max(length, 1)
    return leaf


def _gathered(node: Node, pack: Callable[[Tensor], Tensor]) -> Any:
    """As `_map`, but over whole leaves, so that a lazy stack becomes dense."""
    if node._is_non_tensor:
        return node._map(pack)
    items = node._copied_items()
    entries = {
        key: pack(value) if isinstance(value, Tensor) else _gathered(value, pack)
        for key, value in items.items()
    }
    if node._stable_leaves:
        follow_tensors(items, entries)
    return node._holding(entries)


def _emptied(node: Any, recurse: bool, size: Size, device: Any, path: Path) -> Any:
    resized = size != node._batch_size
    if resized and node._is_non_tensor and not is_resizable(node):
        raise _misfit(node, size, path)
    if resized and is_stack(node) and node.tensordicts:
        dim = node.stack_dim
        if size[dim : dim + 1] == (len(node.tensordicts),):
            inner = size[:dim] + size[dim + 1 :]
            members = (
                _emptied(member, recurse, inner, device, path) for member in node.tensordicts
            )
            return node._restacked(members)

    def on_part(part: Node) -> Node:
        own = size if resized else part._batch_size
        entries = {}
        for key in part._keys() if recurse else ():
            if (child := part._child(key)) is not None:
                shorter, longer = sorted((child._batch_size, own), key=len)
                if longer[: len(shorter)] != shorter:
                    raise _misfit(child, own, (*path, key))
                entries[key] = _emptied(child, True, longer, device, (*path, key))
        new_device = part._device if device is NO_DEFAULT else device
        return part._like(entries, own, names_kept(part, own), new_device)

    return on_part(node) if resized else node._by_part(on_part)


def _misfit(node: Node, size: Size, path: Path) -> RuntimeError:
    return RuntimeError(
        f"The entry {as_key(path)!r} has the batch size {node._batch_size}, and cannot take {size}."
    )


def _data_pairs(node: Node, source: Node, path: Path) -> list[tuple[Tensor, Tensor]]:
    """Each leaf of `node` that `source` has, with its new data. Raises if one cannot take it."""
    if node._batch_size != source._batch_size:
        where = f" at {as_key(path)!r}" if path else ""
        raise RuntimeError(
            f"The batch size{where} is {node._batch_size}, and the new data's {source._batch_size}."
        )
    pairs: list[tuple[Tensor, Tensor]] = []
    for part, piece in node._parts(source):
        for key, new in piece._items():
            old, here = part._get(key), (*path, key)
            if old is None or isinstance(old, Tensor) != isinstance(new, Tensor):
                raise KeyError(f"The new data has an entry {as_key(here)!r} that matches none.")
            pairs += [(old, new)] if isinstance(old, Tensor) else _data_pairs(old, new, here)
    return pairs
