"""Loading a state dict: read any layout into one tree, check all of it, and only then write."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.dims import as_size
from ..._core.errors import ValueRuntimeError
from ..._core.keys import Path, as_key
from ..._core.node import Node
from ..._core.overlap import check_writable, memory_of, unshared
from ..._core.roles import roles_kept
from ..._core.values import admit, are_twins, check_depth
from ..batch.sizes import plan_resize, resize

# A flat key does not show which of its dots are separators, so each level lists its dotted keys.
DOTTED_LEAVES, DOTTED_LEVELS = "_dotted_leaves", "_dotted_levels"
_LEGACY = {"__batch_size": "batch_size", "__device": "device"}


@dataclass
class Level:
    """One node of a state dict: its metadata, and its values and further levels by key."""

    facts: dict[str, Any] = field(default_factory=dict)
    entries: dict[str, Any] = field(default_factory=dict)

    @property
    def is_non_tensor(self) -> bool:
        return bool(self.facts.get("_non_tensor", {}).get("_is_non_tensor"))

    def has_tensors(self) -> bool:
        return any(not isinstance(v, Level) or v.has_tensors() for v in self.entries.values())


def load_state_dict(
    self: T,
    state_dict: Mapping[str, Any],
    strict: bool = True,
    assign: bool = False,
    from_flatten: bool | None = None,
) -> T:
    """Copy the values of a state dict into the tensordict."""
    if not isinstance(state_dict, (Mapping, Node)):
        raise TypeError(f"A state dict is a mapping, not {type(state_dict)}.")
    entries, objects = _unpacked(state_dict)
    if from_flatten is None:
        from_flatten = _is_flat(entries, self)
    root = _from_flat(entries, self) if from_flatten else _from_nested(entries)
    root.facts |= objects
    loader = _Loader(strict, assign)
    loader.plan(self, root, Size(), ())
    for holder, key, _ in loader.copies:
        if holder._stable_leaves:
            check_writable(key, holder._get(key))
    with torch.no_grad(), roles_kept(self, same_objects=False) if assign else nullcontext():
        # The state dict may hold the tensordict's own leaves, under other keys.
        values = unshared([new for _, _, new in loader.copies], memory_of(loader.copies))
        for step in loader.steps:
            step()
        for (holder, key, _), value in zip(loader.copies, values):
            holder._write(key, ..., value)
    return self


def _unpacked(state: Any) -> tuple[Any, dict[str, Any]]:
    """The entries and further facts. Upstream 0.11 saves a tensorclass, or text, in two halves."""
    if isinstance(state, dict) and state.keys() == {"_tensordict", "_non_tensordict"}:
        return state["_tensordict"], {"_non_tensor": state["_non_tensordict"]}
    return state, {}


def _is_flat(state: Any, node: Node) -> bool:
    if (levels := getattr(state, "_metadata", None)) is not None:
        return len(levels) > 1 or set(state.keys()) != set(node._keys())
    keys = list(state.keys())
    return "__batch_size" in keys and any("." in key and not node._has(key) for key in keys)


def _from_nested(state: Any, depth: int = 0) -> Level:
    state, objects = _unpacked(state)
    level = Level((getattr(state, "_metadata", None) or {}).get("", {}) | objects)
    for key, value in state.items():
        if key in _LEGACY:
            level.facts[_LEGACY[key]] = value
        elif isinstance(value, Mapping):
            check_depth(key, depth + 1)
            level.entries[key] = _from_nested(value, depth + 1)
        else:
            level.entries[key] = value
    return level


def _from_flat(state: Any, node: Node) -> Level:
    metadata = getattr(state, "_metadata", {})
    # The level and the key that a flat name stands for, where its last dot does not tell.
    places: dict[tuple[bool, str], tuple[str, str]] = {}
    _find_dotted(node, "", places)
    for name, facts in metadata.items():
        for is_leaf, listed in ((True, DOTTED_LEAVES), (False, DOTTED_LEVELS)):
            places |= {(is_leaf, _join(name, key)): (name, key) for key in facts.get(listed, ())}
    levels = {"": Level(dict(metadata.get("", {})))}

    def place(name: str, value: Any, is_leaf: bool, depth: int = 0) -> None:
        parent, key = places.get((is_leaf, name)) or name.rpartition(".")[::2]
        check_depth(key, depth)
        level(parent, depth + 1).entries[key] = value

    def level(name: str, depth: int = 0) -> Level:
        if name not in levels:
            levels[name] = Level(dict(metadata.get(name, {})))
            place(name, levels[name], is_leaf=False, depth=depth)
        return levels[name]

    for name, value in state.items():
        if name in _LEGACY:
            levels[""].facts[_LEGACY[name]] = value
        elif isinstance(value, Mapping):
            place(name, _from_nested(value), is_leaf=False)
        else:
            place(name, value, is_leaf=True)
    for name in metadata:
        level(name)
    return levels[""]


def _join(level: str, key: str) -> str:
    return f"{level}.{key}" if level else key


def _find_dotted(node: Node, name: str, places: dict[tuple[bool, str], tuple[str, str]]) -> None:
    part = next(node._parts(), (node,))[0]
    for key, value in part._items():
        if "." in key:
            places[isinstance(value, Tensor), _join(name, key)] = (name, key)
        if isinstance(value, Node):
            _find_dotted(value, _join(name, key), places)


class _Loader:
    def __init__(self, strict: bool, assign: bool) -> None:
        self.strict, self.assign = strict, assign
        self.steps: list[Callable[[], object]] = []
        self.copies: list[tuple[Node, str, Tensor]] = []

    def plan(self, node: Any, level: Level, outer: Size, path: Path) -> None:
        """Check that `level` fits `node`, whose parent has the size `outer`, and add the steps."""
        where = f" at {as_key(path)!r}" if path else ""
        device = level.facts.get("device")
        if device is not None and node._device not in (None, torch.device(device)):
            raise RuntimeError(f"The state dict{where} is for {device}, not for {node._device}.")
        size = as_size(level.facts.get("batch_size", max(node._batch_size, outer, key=len)))
        if size[: len(outer)] != outer:
            raise RuntimeError(f"The batch size {size}{where} does not start with {outer}.")
        plan_resize(node, size, path)
        # Planned again when its turn comes, since resizing the parent may have resized this node.
        self.steps.append(lambda: resize(plan_resize(node, size, path)))
        frame = builtin.TensorDict._new({}, size, None, node._device)
        objects = level.facts.get("_non_tensor", {})
        if self.strict:
            _check_keys(node, level, objects, path)
        for key, value in level.entries.items():
            self._plan_entry(node, frame, value, (*path, key))
        for key, value in objects.items():
            if value is not None:
                self._bind_object(node, key, _restored(value, {}, frame))
            elif node._has(key):
                node._check_unlocked()
                self.steps.append(partial(node._drop, key))

    def _plan_entry(self, node: Any, frame: Node, value: Any, path: Path) -> None:
        key, old = path[-1], node._get(path[-1])
        check_depth(key, len(path) - 1)
        if not self.assign and are_twins(old, value):
            self.copies.append((node, key, value))
        elif not isinstance(value, Level):
            self._plan_leaf(node, old, admit(frame, as_key(path), value), path)
        elif isinstance(old, Tensor):
            raise RuntimeError(f"{as_key(path)!r} is a tensor, but is nested in the state dict.")
        elif value.is_non_tensor:
            facts = {
                "_type": "MetaData" if isinstance(old, builtin.MetaData) else None
            } | value.facts
            restored = _restored(value.facts["_non_tensor"]["data"], facts, frame)
            self._bind_object(node, key, admit(frame, as_key(path), restored))
        elif old is None:
            if not self.strict:
                child = frame._holding({})
                self.plan(child, value, frame._batch_size, path)
                self._bind(node, key, child)
        elif value.entries or not old._is_non_tensor:
            self.plan(old, value, frame._batch_size, path)

    def _plan_leaf(self, node: Any, old: Any, new: Any, path: Path) -> None:
        if self.assign or not (isinstance(old, Tensor) and isinstance(new, Tensor)):
            self._bind(node, path[-1], new)
        elif new.shape != old.shape:
            raise ValueRuntimeError(
                f"The entry {as_key(path)!r} has shape {old.shape}, and cannot load {new.shape}."
            )
        else:
            self.copies.append((node, path[-1], new))

    def _bind(self, node: Any, key: str, value: Any) -> None:
        node._check_key(key)
        node._check_unlocked()
        self.steps.append(partial(node._put, key, value))

    def _bind_object(self, node: Any, key: str, value: Node) -> None:
        # Objects cannot be copied into, so one that is there already is replaced despite a lock.
        old = node._get(key)
        if isinstance(old, Node) and old._is_non_tensor:
            self.steps.append(partial(node._put, key, value))
        else:
            self._bind(node, key, value)


def _restored(content: Any, facts: dict[str, Any], frame: Node) -> Node:
    size = as_size(facts.get("batch_size", frame._batch_size))
    if facts.get("_type") == "NonTensorStack":
        return _stack(content, len(size))
    cls = builtin.MetaData if facts.get("_type") == "MetaData" else builtin.NonTensorData
    return cls._new(content, size, None, frame._device)


def _stack(content: Any, ndim: int) -> Node:
    if not ndim:
        return builtin.NonTensorData._new(content, Size(), None, None)
    return builtin.NonTensorStack(*(_stack(row, ndim - 1) for row in content))


def _check_keys(node: Any, level: Level, objects: dict[str, Any], path: Path) -> None:
    missing = [
        as_key((*path, key))
        for key in node._keys()
        if key not in level.entries and key not in objects and _is_needed(node, key, level)
    ]
    unexpected = [
        as_key((*path, key))
        for key, value in level.entries.items()
        if not node._has(key) and (not isinstance(value, Level) or value.has_tensors())
    ]
    if missing or unexpected:
        raise RuntimeError(
            f"The keys of the state dict do not match. It lacks {missing}, and has {unexpected} "
            "in excess. Pass strict=False to load it nonetheless."
        )


def _is_needed(node: Node, key: str, level: Level) -> bool:
    child = node._child(key)
    if child is not None and child._is_non_tensor:
        return bool(level.facts)  # A plain dict of tensors has no place for it.
    return child is None or bool(child._slots())
