"""The tensors that a recorded graph reads and writes, and how values get in and out of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.utils import _pytree

from .._core.keys import Key, Path, as_key, as_path
from .._core.member_objects import same_value
from .._core.node import Node

Copies = list[tuple[Tensor, Tensor]]


def is_container(value: Any) -> bool:
    return isinstance(value, Node) and not value._is_non_tensor


def cloned(tree: Any) -> Any:
    """`tree` with copies of its tensors, outside autograd."""
    return _pytree.tree_map(_cloned, tree, is_leaf=lambda value: isinstance(value, Node))


def _cloned(value: Any) -> Any:
    if isinstance(value, Node):
        return value._map(_cloned)
    return value.detach().clone() if isinstance(value, Tensor) else value


def leaves_of(node: Any, path: Path = ()) -> dict[Path, Any]:
    """The tensors and the non-tensor data, by path."""
    leaves: dict[Path, Any] = {}
    for key, value in node._items():
        leaves |= leaves_of(value, (*path, key)) if is_container(value) else {(*path, key): value}
    return leaves


def is_under(path: Path, keys: Iterable[Key]) -> bool:
    """Whether `path` is one of `keys`, or lies below one."""
    return any(path[: len(top)] == top for top in map(as_path, keys))


class Entries:
    """A copy of a tensordict, whose tensors take the values of later ones."""

    def __init__(self, source: Any, label: str, needed: Iterable[Key] | None = None) -> None:
        """A later tensordict must have the entries at `needed`, which by default are all."""
        # A lazy stack would stack its leaves anew for each read.
        self.node = cloned(source.contiguous())
        self.label = label
        self.batch_size = source._batch_size
        # Apart from `node`, in which the recorded function may bind the keys to other tensors.
        self.leaves = leaves_of(self.node)
        self.buffers = [
            (path, leaf, needed is None or is_under(path, needed))
            for path, leaf in self.leaves.items()
            if isinstance(leaf, Tensor)
        ]
        self.objects = [
            (path, leaf.tolist())
            for path, leaf in self.leaves.items()
            if not isinstance(leaf, Tensor) and is_under(path, needed or ())
        ]

    def copies_from(self, source: Any) -> Copies:
        if not is_container(source):
            raise ValueError(f"{self.label} was a tensordict at capture, and is now {source!r}.")
        if source._batch_size != self.batch_size:
            raise ValueError(
                f"{self.label} had the batch size {list(self.batch_size)} at capture, and now "
                f"has {list(source._batch_size)}."
            )
        copies = []
        for path, buffer, is_needed in self.buffers:
            value = source._find(path)
            if value is not None:
                copies.append(_checked(buffer, value, self.label, path))
            elif is_needed:
                raise KeyError(f"{self.label} lacks {as_key(path)!r}, which the graph reads.")
        for path, content in self.objects:
            value = source._find(path)
            if value is None or not same_value(content, value.tolist()):
                raise ValueError(f"The entry {as_key(path)!r} changed after the capture.")
        return copies

    def written(self, out_keys: Iterable[Key]) -> dict[Path, Any]:
        """The entries that the recorded function has added or replaced, and those at `out_keys`."""
        return {
            path: leaf
            for path, leaf in leaves_of(self.node).items()
            if leaf is not self.leaves.get(path) or is_under(path, out_keys)
        }


class Arguments:
    """A copy of the arguments of a call, whose tensors take the values of later calls."""

    def __init__(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        found, self.structure = _pytree.tree_flatten_with_path(_tree(args, kwargs), is_container)
        self.labels = [f"The argument {_pytree.keystr(path[1:])}" for path, _ in found]
        self.held = [
            Entries(value, label) if is_container(value) else _cloned(value)
            for label, (_, value) in zip(self.labels, found, strict=True)
        ]
        values = [held.node if isinstance(held, Entries) else held for held in self.held]
        self.args, self.kwargs = _pytree.tree_unflatten(values, self.structure)

    def copies_from(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Copies:
        values, structure = _pytree.tree_flatten(_tree(args, kwargs), is_container)
        if structure != self.structure:
            raise ValueError("The number, names or nesting of the arguments changed after capture.")
        copies = []
        for label, held, value in zip(self.labels, self.held, values, strict=True):
            if isinstance(held, Entries):
                copies += held.copies_from(value)
            elif isinstance(held, Tensor):
                copies.append(_checked(held, value, label))
            elif isinstance(value, (Tensor, Node)) or not same_value(held, value):
                raise ValueError(f"{label} was {held!r} at capture, and is now {value!r}.")
        return copies


def _tree(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return args, {name: kwargs[name] for name in sorted(kwargs)}


def _checked(buffer: Tensor, value: Any, label: str, path: Path = ()) -> tuple[Tensor, Tensor]:
    # `copy_` would broadcast and cast without a word.
    if isinstance(value, Tensor) and value.shape == buffer.shape and value.dtype == buffer.dtype:
        return buffer, value
    where = f"{label}, at {as_key(path)!r}," if path else label
    raise ValueError(f"{where} was {_shown(buffer)} at capture, and is now {_shown(value)}.")


def _shown(value: Any) -> str:
    if isinstance(value, Tensor):
        return f"a {value.dtype} tensor of shape {list(value.shape)}"
    return f"a {type(value).__name__}"


def fill(copies: Copies) -> None:
    if copies:
        with torch.no_grad():
            torch._foreach_copy_([buffer for buffer, _ in copies], [value for _, value in copies])
