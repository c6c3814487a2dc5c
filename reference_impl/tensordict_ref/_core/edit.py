"""Changes to a tree that take effect together or not at all."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from types import TracebackType
from typing import Any, Self

import numpy as np
from torch import Tensor

from .errors import ValueRuntimeError
from .keys import Path, through_leaf
from .leaves import is_branch, is_stack, is_tensorclass
from .node import Node
from .overlap import check_writable, is_same_view, memory_of, unshared
from .trees import descend
from .values import admit, check_depth, starts_with, take_names


class Edit:
    """The changes of one `with` block.

    A new binding is made at once, so that the next step sees it, and is taken back if the block
    raises. Copies and removals cannot be taken back: they are checked at once and made at the end.
    """

    def __init__(self, non_blocking: bool = False) -> None:
        self.non_blocking = non_blocking
        self._replaced: list[tuple[Node, str, Any]] = []
        self._named: list[tuple[Node, Node]] = []
        self._copies: list[tuple[Node, str, Any]] = []
        self._objects: list[tuple[Node, str, Any]] = []
        self._removals: list[tuple[Node, str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: TracebackType | None) -> None:
        if kind is not None:
            self._take_back()
            return
        try:
            if self._objects:
                write_objects([(node, key, (), value) for node, key, value in self._objects])
            if self._copies:
                values = unshared([copy[2] for copy in self._copies], memory_of(self._copies))
                for (node, key, _), value in zip(self._copies, values):
                    node._write(key, ..., value)
        except BaseException:
            self._take_back()
            raise
        for node, key in self._removals:
            # A node that is nested under two keys may be asked twice.
            if node._has(key):
                node._drop(key)
        for node, child in self._named:
            take_names(node, child)

    def _take_back(self) -> None:
        for node, key, old in reversed(self._replaced):
            if old is None:
                node._drop(key)
            else:
                node._put(key, old)

    def restart(self) -> None:
        """Take back all that the block has done so far."""
        self._take_back()
        for steps in (self._replaced, self._named, self._copies, self._objects, self._removals):
            steps.clear()

    def set(
        self, node: Node, path: Path, value: Any, inplace: bool = False, depth: int = 0
    ) -> None:
        """Store `value` at `path`, and create the branches that are missing on the way."""
        if len(path) == 1:
            self.store(node, path[0], value, inplace, depth)
            return
        check_depth(path[0], depth + len(path) - 1)
        node, found = descend(node, path)
        key, below = path[found], path[found + 1 :]
        if not below:
            self.store(node, key, value, inplace, depth + found)
            return
        node._check_key(key)
        for rest in reversed(below):
            value = {rest: value}
        branch = admit(node, key, value, self.non_blocking, depth + found)
        if not node._has_members() and not node._has(key):
            self._bind(node, key, branch)
            return
        for part, piece in node._parts(branch):
            old = part._get(key)
            if old is None:
                self.store(part, key, piece)
            elif is_branch(old):
                # Only some members of a lazy stack lack the branch.
                self.set(old, below, piece._find(below), inplace)
            else:
                raise KeyError(through_leaf(path, found))

    def store(self, node: Any, key: str, value: Any, inplace: bool = False, depth: int = 0) -> None:
        """Bind `key` to `value`, or with `inplace` copy it into an entry that exists."""
        node._check_key(key)
        entry = admit(node, key, value, self.non_blocking, depth)
        if inplace and node._has(key):
            self.copy(node, key, entry, add=True)
            return
        if not node._has_members():
            old = self._bind(node, key, entry)
            if entry is not value and isinstance(old, Node) and old._is_non_tensor:
                _warn_of_number(key, value, entry)
            return
        if node._locked:
            node._check_unlocked()
        for part, piece in node._parts(entry):
            self.store(part, key, piece, inplace, depth)
        if isinstance(entry, Node) and entry._names is not None:
            self._named.append((node, entry))

    def _bind(self, node: Any, key: str, entry: Any) -> Any:
        """Store an admitted value in a node that is its own part. Returns what was there."""
        node._check_unlocked()
        old = node._kept(key)
        node._put(key, entry)
        self._replaced.append((node, key, old))
        if isinstance(entry, Node) and entry._names is not None:
            self._named.append((node, entry))
        return old

    def copy(self, node: Any, key: str, value: Any, add: bool = False) -> None:
        """Copy a tensor or a node into the entry `key`. With `add`, nested keys may be new."""
        if node._has_members() and _splits(node, key, value):
            for part, piece in node._parts(value):
                self.copy(part, key, piece, add)
            return
        old = node._get(key)
        if isinstance(old, Tensor) and isinstance(value, Tensor):
            _check_broadcast(key, value, old)
            # A block writes views back over themselves, and they may be larger than the memory.
            if not is_same_view(old, value):
                if node._stable_leaves:
                    check_writable(key, old)
                self._copies.append((node, key, value))
        elif is_branch(old) and is_branch(value):
            self._copy_entries(old, value, add)
        elif (
            isinstance(old, Node) and isinstance(value, Node) and is_branch(old) == is_branch(value)
        ):
            self._objects.append((node, key, value))
        else:
            raise ValueRuntimeError(
                f"Cannot copy a {type(value).__name__} into {key!r}, a {type(old).__name__}."
            )

    def _copy_entries(self, node: Node, source: Node, add: bool) -> None:
        for part, piece in paired(node, source):
            for key, value in piece._items():
                if add:
                    self.store(part, key, value, inplace=True)
                elif part._has(key):
                    self.copy(part, key, value)
                else:
                    raise KeyError(f"There is no entry {key!r} to copy into.")

    def remove(self, node: Any, key: str) -> None:
        """Remove `key` from each part that has it."""
        node._check_unlocked()
        for (part,) in node._parts():
            if part._has(key):
                part._check_unlocked()
                self._removals.append((part, key))


def write_objects(writes: list[tuple[Any, str, Any, Any]]) -> None:
    """Write each value of non-tensor data at an index of the entry that a node has under a key.

    Call it before writing tensors, since an entry that is shared or typed may still refuse. Such
    entries go first, and get their old values back if one of them does.
    """
    # A value may be, or show, an entry that is written before its turn.
    values = [write[3]._detached() if len(writes) > 1 else write[3] for write in writes]
    sure, undoing = [], []
    try:
        for (node, key, index, _), value in zip(writes, values):
            if node._unwrapped()._external or not (entry := node._get(key))._may_refuse():
                sure.append((node, key, index, value))
                continue
            undoing.append((node, key, index, (entry[index] if index else entry)._detached()))
            _write_object(node, key, index, value)
    except Exception:
        for write in reversed(undoing):
            with suppress(RuntimeError):  # A replaced file has taken no write, and takes none now.
                _write_object(*write)
        raise
    for write in sure:
        _write_object(*write)


def _write_object(node: Any, key: str, index: Any, value: Any) -> None:
    entry = node._get(key)
    was_single = not entry._has_members()
    entry._assigned(index, value)
    # The entry may be a copy, unless it is a stack of the members' own entries.
    is_live = node._has_members() and not was_single and not node._unwrapped()._external
    if not (node._stable_leaves or is_live):
        node._put(key, entry)


def paired(node: Node, source: Node) -> Any:
    """Each part of `node` with its piece of `source`, or both whole if `source` cannot be split."""
    if node._has_members() and starts_with(source._batch_size, node._batch_size):
        return node._parts(source)
    return ((node, source),)


def _splits(stack: Node, key: str, value: Any) -> bool:
    """Whether copying member by member broadcasts `value` as copying it whole would."""
    if isinstance(value, Node):
        return starts_with(value._batch_size, stack._batch_size)
    for (part,) in stack._parts():
        old = part._get(key)
        stacked_dims = len(stack._batch_size) - len(part._batch_size)
        if isinstance(old, Tensor) and old.ndim + stacked_dims != value.ndim:
            return False
    return value.is_nested or starts_with(value.shape, stack._batch_size)


def _check_broadcast(key: str, value: Tensor, old: Tensor) -> None:
    if old.is_nested or value.is_nested:
        return
    shape, wanted = value.shape, old.shape
    if shape != wanted and (
        len(shape) > len(wanted)
        or any(a != 1 and a != b for a, b in zip(reversed(shape), reversed(wanted)))
    ):
        raise ValueRuntimeError(
            f"Cannot copy a value of shape {list(shape)} into {key!r}, of shape {list(wanted)}."
        )


def _warn_of_number(key: str, value: Any, entry: Any) -> None:
    if isinstance(entry, Tensor) and isinstance(value, (bool, int, float, np.generic)):
        warnings.warn(
            f"The number that replaces the non-tensor entry {key!r} becomes a tensor. "
            "From 0.17 it is to stay non-tensor data.",
            FutureWarning,
            stacklevel=5,
        )


def replace_contents(
    node: Node, result: Node, *, resize: bool = True, keep_nested: bool = True
) -> None:
    """Make `node` itself hold the entries of `result`. The caller has checked the locks.

    With `resize` it also takes the batch size, names and device. With `keep_nested` its nested
    tensordicts and members stay the same objects, and take their contents in the same way.
    """
    for step in plan_replacement(node, result, resize, keep_nested):
        step()


def plan_replacement(
    node: Any, result: Any, resize: bool = True, keep_nested: bool = True
) -> list[Callable[[], object]]:
    """Check all of `replace_contents`, and return its steps."""
    steps: list[Callable[[], object]] = []

    def successor(old: Any, new: Any) -> Any:
        if not (keep_nested and _are_alike(old, new)):
            return new
        steps.extend(plan_replacement(old, new))
        return old

    ours, theirs = node._unwrapped(), result._unwrapped()
    if ours._is_non_tensor:
        return [partial(vars(ours).update, vars(theirs))]
    state = {"_home": theirs._home}
    if keep_nested and is_stack(ours) and is_stack(theirs) and ours.stack_dim == theirs.stack_dim:
        # A member that is stacked twice can take only one of its places.
        unused = {id(member): member for member in ours.tensordicts}
        olds = [unused.pop(id(member), None) for member in ours.tensordicts]
        members = [successor(*pair) for pair in zip(chain(olds, repeat(None)), theirs.tensordicts)]
        dim, name = theirs.stack_dim, theirs._stack_dim_name
        steps.append(partial(ours._hold, members, dim, name, theirs._blank))
    else:
        size = result._batch_size
        if resize and not is_stack(ours):
            state |= {"_batch_size": size, "_names": result._names, "_device": result._device}
        elif not starts_with(size, node._batch_size):
            raise RuntimeError(
                f"The batch size {list(size)} of the new contents does not fit "
                f"{list(node._batch_size)}."
            )
        elif size == node._batch_size and result._names:
            state["_names"] = result._names
        for part, piece in node._parts(result):
            entries = {}
            for key, new in piece._items():
                node._check_key(key)
                part._check_key(key)
                entries[key] = successor(part._child(key), new) if is_branch(new) else new
            steps.append(partial(_replace_entries, part, entries))
    changed = {name: value for name, value in state.items() if getattr(ours, name) != value}
    return steps + [partial(setattr, ours, name, value) for name, value in changed.items()]


def _are_alike(old: Any, new: Any) -> bool:
    """Whether the node `old` can stay in the place of `new`."""
    if not (is_branch(old) and is_branch(new)):
        return False
    ours, theirs = old._unwrapped(), new._unwrapped()
    if is_stack(ours) != is_stack(theirs) or (
        is_stack(ours) and ours.stack_dim != theirs.stack_dim
    ):
        return False
    return type(old) is type(new) or not (is_tensorclass(old) or is_tensorclass(new))


def _replace_entries(node: Node, entries: dict[str, Any]) -> None:
    # A file may refuse a value, and must not have lost an entry by then.
    for key, value in entries.items():
        node._put(key, value)
    for key in [key for key in node._keys() if key not in entries]:
        node._drop(key)
