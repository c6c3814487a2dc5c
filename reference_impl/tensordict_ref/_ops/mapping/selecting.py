"""Keeping, leaving out and splitting off entries."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import Edit
from ..._core.keys import Key, KeyTree, Path, as_key, as_key_tree, as_path
from ..._core.leaves import is_branch
from ..._core.node import NO_DEFAULT, Node
from ..._core.trees import exists, holds_data, missing, selected, shallow_copy


def select(
    self: T, *keys: Key, inplace: bool = False, strict: bool = True, as_tensordict: bool = False
) -> T:
    """Return a tensordict that holds only the given keys."""
    if not inplace and (result := self._fast_select(keys)) is not None:
        return result
    chosen = as_key_tree(keys, True)
    if inplace:
        self._check_unlocked()
        return _reduce_to(self, selected(self._unwrapped(), chosen, strict))
    if as_tensordict and not isinstance(self, builtin.TensorDictBase):
        return selected(self._unwrapped(), chosen, strict)
    return selected(self, chosen, strict)


def exclude(self: T, *keys: Key, inplace: bool = False) -> T:
    """Return a tensordict that holds all but the given keys."""
    if not inplace and (result := self._fast_exclude(keys)) is not None:
        return result
    chosen = as_key_tree(keys)
    if not inplace:
        return _excluded(self, chosen)
    with Edit() as edit:
        _remove(self, chosen, edit)
    return self


def filter_empty_(self: T) -> T:
    """Remove the nested tensordicts that hold no data, and return the tensordict."""
    with Edit() as edit:
        _remove_empty(self, edit)
    return self


def split_keys(
    self: T,
    *key_sets: Any,
    inplace: bool = False,
    default: Any = NO_DEFAULT,
    strict: bool = True,
    reproduce_struct: bool = False,
) -> tuple[T, ...]:
    """Return one tensordict for each set of keys, and one for the entries that are left."""
    whole = self._unwrapped()
    rest, results = shallow_copy(whole), []
    for key_set in key_sets:
        taken, absent = _take(rest, _moves(rest, key_set), strict)
        if default is not NO_DEFAULT and default is not None:
            taken.update(dict.fromkeys(absent, default))
        if reproduce_struct:
            taken = shallow_copy(whole, leaves=False).update(taken)
        results.append(self._wrap(taken))
    if reproduce_struct:
        rest = shallow_copy(whole, leaves=False).update(rest)
    else:
        rest.filter_empty_()
    return (*results, _reduce_to(self, rest) if inplace else self._wrap(rest))


def separates(
    self: T, *keys: Key, default: Any = NO_DEFAULT, strict: bool = True, filter_empty: bool = True
) -> T:
    """Move the given keys out into a new tensordict, and return that."""
    rest = shallow_copy(self._unwrapped())
    taken, absent = _take(rest, _moves(rest, keys), strict and default is NO_DEFAULT)
    for path in absent:
        taken.set(path, None if default is NO_DEFAULT else default)
    result = self._wrap(taken)
    _reduce_to(self, rest.filter_empty_() if filter_empty else rest)
    return result


def _excluded(node: Node, chosen: KeyTree) -> Any:
    def on_part(part: Node) -> Node:
        entries = part._copied_items()
        for key, below in chosen.items():
            if below is None:
                entries.pop(key, None)
            elif is_branch(entries.get(key)):
                entries[key] = _excluded(entries[key], below)
        return part._holding(entries)

    return node._by_part(on_part)


def _remove(node: Node, chosen: KeyTree, edit: Edit) -> None:
    for (part,) in node._parts():
        for key, below in chosen.items():
            if below is None:
                if part._has(key):
                    edit.remove(part, key)
            elif is_branch(child := part._child(key)):
                _remove(child, below, edit)


def _remove_empty(node: Node, edit: Edit) -> None:
    for (part,) in node._parts():
        for key in part._keys():
            if is_branch(child := part._child(key)):
                if holds_data(child):
                    _remove_empty(child, edit)
                else:
                    edit.remove(part, key)


def _reduce_to(node: T, kept: Node) -> T:
    """Remove from `node` what `kept`, a selection from it, lacks."""
    with Edit() as edit:
        _remove_others(node, kept, edit)
    return node


def _remove_others(node: Node, kept: Node, edit: Edit) -> None:
    for (part,), (model,) in zip(node._parts(), kept._parts()):
        for key in part._keys():
            if not model._has(key):
                edit.remove(part, key)
            elif is_branch(child := part._child(key)) and child is not model._child(key):
                _remove_others(child, model._child(key), edit)


def _moves(node: Any, key_set: Any) -> dict[Path, Path]:
    """The paths that a key set takes, each with its path in the result."""
    if isinstance(key_set, Mapping):
        return {as_path(old): as_path(new) for old, new in key_set.items()}
    if callable(key_set):
        key_set = [key for key, leaf in node.items(True, True) if key_set(as_path(key), leaf)]
    elif isinstance(key_set, str):
        key_set = [key_set]
    return {as_path(key): as_path(key) for key in key_set}


def _take(rest: Any, moves: dict[Path, Path], strict: bool) -> tuple[Any, list[Path]]:
    """Move entries out of `rest`. Returns them, and the new paths of those that are missing."""
    present = {old: new for old, new in moves.items() if exists(rest, old)}
    absent = [old for old in moves if old not in present]
    if absent and strict:
        raise missing(rest, as_key(absent[0]))
    chosen = as_key_tree(present)
    taken = selected(rest, chosen, True)
    rest.exclude(*present, inplace=True)
    renamed = {old: new for old, new in present.items() if old != new}
    return taken.rename_keys(renamed) if renamed else taken, [moves[old] for old in absent]
