"""Writing many entries at once."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import Edit, paired, replace_contents
from ..._core.keys import Key, KeyTree, Path, as_key, as_key_tree, as_path
from ..._core.leaves import IsLeaf, is_branch, is_stack
from ..._core.node import Node
from ..._core.overlap import have_in_common
from ..._core.stacks import exclusive_key_error, exclusive_keys, is_uneven
from ..._core.trees import holds_data, selected, shallow_copy
from ..._core.values import admit, cloned, convert, starts_with


def update(
    self: T,
    input_dict_or_td: Any = None,
    clone: bool = False,
    inplace: bool = False,
    *,
    non_blocking: bool = False,
    keys_to_update: Sequence[Key] | None = None,
    is_leaf: IsLeaf | None = None,
    update_batch_size: bool = False,
    ignore_lock: bool = False,
    **kwargs: Any,
) -> T:
    """Store the entries of a mapping, merging nested ones, and return the tensordict."""
    if ignore_lock:
        message = "ignore_lock is deprecated and goes in 0.17. Use `with td.unlock_():`."
        warnings.warn(message, DeprecationWarning, stacklevel=2)
    elif not inplace:
        self._check_unlocked()
    source = _source(input_dict_or_td, kwargs)
    plain = not (clone or inplace or is_leaf) and keys_to_update is None
    if plain and self._fast_update(source):
        return self
    chosen = None if keys_to_update is None else as_key_tree(keys_to_update)
    with _Merge(non_blocking, clone, inplace, is_leaf, update_batch_size) as edit:
        edit.merge(self, source, chosen, 0)
        if edit.has_changed(source):
            edit.restart()
            edit.merge(self, _snapshot(source), chosen, 0)
    for node, source in edit.resized:
        _take_batch_size(node, source)
    return self


def update_(
    self: T,
    input_dict_or_td: Any = None,
    clone: bool = False,
    *,
    non_blocking: bool = False,
    keys_to_update: Sequence[Key] | None = None,
    **kwargs: Any,
) -> T:
    """Copy the entries of a mapping into the existing ones, and return the tensordict."""
    source = _source(input_dict_or_td, kwargs)
    if not clone and keys_to_update is None and self._fast_copy(source):
        return self
    chosen = None if keys_to_update is None else _chosen_to_copy(keys_to_update)
    with _Overwrite(non_blocking, clone) as edit:
        edit.overwrite(self, source, chosen, ())
        if edit.unknown and (chosen is not None or not edit.matched):
            raise KeyError(f"There is no entry {edit.unknown[0]!r} to copy into.")
    return self


def copy_(self: T, tensordict: Any, non_blocking: bool = False) -> T:
    """Copy the entries of a tensordict into the existing ones, as `update_` does."""
    return self.update_(tensordict, non_blocking=non_blocking)


def replace(self: T, *args: Any, **kwargs: Any) -> T:
    """Return a shallow copy in which some entries are replaced."""
    if len(args) > 1 or (args and not isinstance(args[0], (Mapping, Node))):
        raise RuntimeError("replace() takes one dict or tensordict, and keyword arguments.")
    source = _source(args[0] if args else None, kwargs)
    if not (list(source._keys()) if isinstance(source, Node) else source):
        return self
    return self.copy().update(source)


def _source(source: Any, keywords: dict[str, Any]) -> Any:
    """One node or mapping that holds the entries of both arguments."""
    if source is None:
        return keywords
    if isinstance(source, Node):
        return shallow_copy(source).update(keywords) if keywords else source
    if not isinstance(source, (dict, Mapping)):
        raise TypeError(f"Expected a mapping or a tensordict, not a {type(source).__name__}.")
    return {**source, **keywords} if keywords else source


def _entries(source: Any, chosen: KeyTree | None) -> Iterable[tuple[str, Any, KeyTree | None]]:
    """Each chosen top-level key with its value, and the choice below it."""
    if isinstance(source, Node):
        if chosen is None:
            return [(key, value, None) for key, value in source._items()]
        return [(key, source._get(key), chosen[key]) for key in source._keys() if key in chosen]
    entries = []
    for key, value in source.items():
        if not isinstance(key, str):
            key, *below = as_path(key)
            value = _Below({tuple(below): value}) if below else value
        if chosen is None or key in chosen:
            entries.append((key, value, None if chosen is None else chosen[key]))
    return entries


class _Below(dict[Any, Any]):
    """The rest of a nested key with its value. Unlike a dict it never replaces an entry."""


def _snapshot(value: Any) -> Any:
    """The same leaves in new dicts and branches."""
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    return shallow_copy(value) if is_branch(value) else value


class _Merge(Edit):
    def __init__(
        self, non_blocking: bool, clone: bool, inplace: bool, is_leaf: IsLeaf | None, resize: bool
    ) -> None:
        super().__init__(non_blocking)
        self.clone, self.inplace, self.is_leaf, self.resize = clone, inplace, is_leaf, resize
        self.resized: list[tuple[Any, Node]] = []

    def restart(self) -> None:
        super().restart()
        self.resized.clear()

    def has_changed(self, source: Any) -> bool:
        """Whether a node that is part of `source` got a new entry, and so may have been misread."""
        branches, pending = [], [source] if self._replaced else []
        while pending:
            value = pending.pop()
            if isinstance(value, dict):
                pending += value.values()
            elif is_branch(value) and not value._unwrapped()._external:
                branches.append(value._unwrapped())
                pending += value._children()
        return have_in_common(branches, [node._unwrapped() for node, _, _ in self._replaced])

    def merge(self, node: Any, source: Any, chosen: KeyTree | None, depth: int) -> None:
        pairs: Any = ((node, source),)
        if isinstance(source, Node):
            if source is node:
                return
            if source._batch_size != node._batch_size:
                source = self._reconciled(node, source, chosen)
                if source is None:
                    return
            pairs = paired(node, source)
        for part, piece in pairs:
            if isinstance(piece, Node):
                _check_no_stale_rows(part, piece, chosen)
            for key, value, below in _entries(piece, chosen):
                if part is not node:
                    node._check_key(key)
                if isinstance(value, dict) or is_branch(value):
                    self._merge_branch(part, key, value, below, depth)
                elif below is None:
                    self.store(part, key, self._taken(value), self.inplace, depth)

    def _taken(self, value: Any) -> Any:
        return cloned(value) if self.clone else value

    def _merge_branch(
        self, node: Node, key: str, value: Any, below: KeyTree | None, depth: int
    ) -> None:
        child = node._child(key)
        if is_branch(child) and self._goes_into(child, value, below):
            if self.resize and isinstance(value, Node):
                # The child may take this batch size, so it must fit the parent.
                value = admit(node, key, value, self.non_blocking, depth)
            self.merge(child, value, below, depth + 1)
        elif isinstance(value, _Below):
            ((path, item),) = value.items()
            if _is_chosen(path, below):
                self.set(node, (key, *path), self._taken(item), self.inplace, depth)
        elif below is None:
            self.store(node, key, self._taken(value), self.inplace, depth)
        else:
            whole = admit(node, key, value, self.non_blocking, depth)
            part = selected(whole, below, strict=False)
            if holds_data(part):
                self.store(node, key, self._taken(part), self.inplace, depth)

    def _goes_into(self, child: Any, value: Any, below: KeyTree | None) -> bool:
        """Whether `value` is merged with `child`, rather than taking its place."""
        if isinstance(value, _Below):
            return True
        if self.is_leaf is not None and self.is_leaf(type(value)):
            return False
        if self.inplace or below is not None or isinstance(value, dict) or child._has_members():
            return True
        # A dense node would lose what only some members of a lazy stack hold.
        return not (value._has_members() and all(key in value for key in child.keys(True)))

    def _reconciled(self, node: Any, source: Node, chosen: KeyTree | None) -> Node | None:
        """What to merge of a source with another batch size, or None if it takes over `node`."""
        ours, theirs = node._batch_size, source._batch_size
        if starts_with(ours, theirs):
            return source
        if starts_with(theirs, ours) and not self.resize:
            return source
        sizes = f"The batch size {list(theirs)} of the source does not fit {list(ours)}"
        if not self.resize:
            raise RuntimeError(f"{sizes}. To replace it, pass update_batch_size=True.")
        if self.inplace or chosen is not None:
            raise RuntimeError(f"{sizes}, and inplace and keys_to_update cannot change it.")
        lost = [key for key in node.keys(True, True) if key not in source]  # type: ignore[operator]
        if lost and starts_with(theirs, ours):
            # The entries that stay may have the further dimensions too.
            source = shallow_copy(node).update(source)
            source.batch_size = theirs
        elif lost:
            raise RuntimeError(f"{sizes}, and the source has nothing in place of {lost}.")
        node._check_unlocked()
        source = source.clone() if self.clone else shallow_copy(source)  # type: ignore[attr-defined]
        self.resized.append((node._unwrapped(), source._unwrapped()))
        return None


def _check_no_stale_rows(node: Node, source: Node, chosen: KeyTree | None) -> None:
    """Refuse to leave an entry as it is while some members of `source` have new values for it."""
    for key in sorted(exclusive_keys(source)):
        if node._has(key) and (chosen is None or key in chosen):
            raise exclusive_key_error("update", (key,))


def _is_chosen(path: Path, chosen: KeyTree | None) -> bool:
    for key in path:
        if chosen is None:
            return True
        if key not in chosen:
            return False
        chosen = chosen[key]
    return True


def _chosen_to_copy(keys: Sequence[Key]) -> KeyTree | None:
    chosen = as_key_tree(keys)
    if chosen != as_key_tree(keys, deepest=True):
        warnings.warn(
            "keys_to_update names a nested tensordict and a key in it, and all of it is copied. "
            "From 0.17 only that key is to be.",
            FutureWarning,
            stacklevel=3,
        )
    return chosen


def _pairs_to_copy(node: Node, source: Any) -> Iterable[tuple[Any, Any]]:
    if not isinstance(source, Node):
        return [(node, source)]
    is_dense = node._stable_leaves and node._batch_size == source._batch_size
    if is_dense and source._has_members() and is_uneven(source):
        # Each member goes into a view of its rows, with the keys that the others lack.
        return [(rows, member) for member, rows in source._parts(node)]
    return paired(node, source)


class _Overwrite(Edit):
    def __init__(self, non_blocking: bool, clone: bool) -> None:
        super().__init__(non_blocking)
        self.clone = clone
        self.matched = False
        self.unknown: list[Key] = []

    def overwrite(self, node: Node, source: Any, chosen: KeyTree | None, prefix: Path) -> None:
        for part, piece in _pairs_to_copy(node, source):
            for key, value, below in _entries(piece, chosen):
                if not part._has(key):
                    node._check_key(key)
                    if not isinstance(value, Node) or holds_data(value):
                        self.unknown.append(as_key((*prefix, key)))
                elif (isinstance(value, dict) or is_branch(value)) and is_branch(part._child(key)):
                    self.overwrite(part._child(key), value, below, (*prefix, key))
                elif below is None:
                    self._overwrite_leaf(part, key, cloned(value) if self.clone else value)

    def _overwrite_leaf(self, node: Node, key: str, value: Any) -> None:
        if not isinstance(value, (Tensor, Node, dict)):
            value = node._cast(key, value)
            value = value if isinstance(value, (Tensor, Node)) else convert(node, value)
        if isinstance(value, Tensor):
            self.matched = True
        else:
            value = admit(node, key, value)
        self.copy(node, key, value)


def merge_tensordicts(
    *tensordicts: T,
    callback_exist: Callable[..., Any] | Mapping[Key, Callable[..., Any]] | None = None,
) -> T:
    """Return a tensordict that holds the entries of all the given ones."""
    if len(tensordicts) < 2:
        raise RuntimeError(f"merge_tensordicts() needs two or more inputs, not {len(tensordicts)}.")
    first, *others = tensordicts
    merged = shallow_copy(first)
    for other in others:
        _add_new(merged, other)
    if callback_exist is None:
        return merged
    by_path = None
    if isinstance(callback_exist, Mapping):
        by_path = {as_path(key): function for key, function in callback_exist.items()}
    for key in first.keys(True, True):
        combine: Any = callback_exist if by_path is None else by_path.get(as_path(key))
        values = [td.get(key, None) for td in tensordicts]
        if combine is not None and all(isinstance(value, Tensor) for value in values):
            merged.set(key, combine(*values))
    return merged


def _add_new(node: Any, source: Node) -> None:
    if lost := [key for key in exclusive_keys(source) if not node._has(key)]:
        raise exclusive_key_error("merge_tensordicts", (min(lost),))
    for key, value in source._items():
        if not node._has(key):
            node.set(key, shallow_copy(value) if is_branch(value) else value)
        elif is_branch(value) and is_branch(child := node._child(key)):
            _add_new(child, value)


def _take_batch_size(node: Any, source: Node) -> None:
    """Give `node` the batch size and the entries of `source`, which has all of its keys."""
    if is_stack(node):
        node._refill(source)
        return
    result = builtin.TensorDict._new({}, source._batch_size, source._names, node._device)
    for key, value in source._items():
        result._put(key, admit(result, key, value))
    replace_contents(node, result, keep_nested=False)
