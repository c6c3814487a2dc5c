"""The dense container."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import torch
from torch import Size, Tensor

from .._base import TensorDictBase
from .._core.dims import Names, as_names, as_size
from .._core.edit import Edit
from .._core.keys import Path, as_path
from .._core.locks import lock as lock_tree
from .._core.node import NO_DEFAULT, Node, follow_tensors
from .._core.values import admit, as_branch, take_names, unready_keys
from .._ops.params.reading import from_module_unlocked
from . import shortcuts

_NO_BATCH = Size()


class TensorDict(TensorDictBase):
    """A mapping from keys to tensors and nested tensordicts that share a batch size."""

    _data: dict[str, Any]
    _stable_leaves = True

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # With another `_get`, the dict may hold the entries in another form.
        if cls._get is not TensorDict._get:
            derived = cls.__mro__[: cls.__mro__.index(TensorDict)]
            if not any("_stable_leaves" in vars(base) for base in derived):
                cls._stable_leaves = False
            if cls._like is TensorDict._like:
                cls._like = Node._like  # type: ignore[method-assign]

    def __init__(
        self,
        source: Mapping[Any, Any] | Node | None = None,
        batch_size: Sequence[int] | int | None = None,
        device: torch.device | str | int | None = None,
        names: Sequence[str | None] | None = None,
        non_blocking: bool | None = None,
        lock: bool = False,
        **kwargs: Any,
    ) -> None:
        if source is None:
            source = kwargs
        elif kwargs:
            raise ValueError("Pass the entries as `source` or as keyword arguments, not both.")
        elif type(source) is dict:
            pass
        elif isinstance(source, Node):
            source = dict(source._items())
        elif not isinstance(source, (dict, Mapping)):
            raise ValueError(f"`source` must be a mapping, not a {type(source).__name__}.")
        self._data = {}
        self._batch_size = _NO_BATCH if batch_size is None else _checked_size(batch_size)
        self._names = None if names is None else _checked_names(names, len(self._batch_size))
        self._device = None if device is None else as_device(device)
        if source:
            self._fill(source, bool(non_blocking), 0)
        if lock:
            lock_tree(self)

    if not TYPE_CHECKING:  # Only the default of `lock` differs, so the inherited types hold.
        from_module = staticmethod(from_module_unlocked)

    def _fill(self, source: Mapping[Any, Any], non_blocking: bool, depth: int) -> None:
        """Store the entries in a node that nobody else holds yet."""
        if not self._is_plain:
            self._fill_in_turn(source, non_blocking, depth)
            return
        others = unready_keys(source, self._batch_size, self._device)
        for key in others:
            if not isinstance(key, str):
                self._fill_in_turn(source, non_blocking, depth)
                return
        self._data = data = dict(source)
        named = None
        for key in others:
            store = as_branch if type(data[key]) is dict else admit
            data[key] = value = store(self, key, data[key], non_blocking, depth)
            if isinstance(value, Node) and value._names is not None:
                named = value
        if named is not None:
            take_names(self, named)

    def _fill_in_turn(self, source: Mapping[Any, Any], non_blocking: bool, depth: int) -> None:
        """`_fill` by the general path, which also serves nested keys that meet in one branch."""
        with Edit(non_blocking) as edit:
            for key, value in source.items():
                edit.set(self, as_path(key), value, depth=depth)

    @classmethod
    def _new(
        cls, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        """The unchecked constructor. The result owns `entries`."""
        self = cls.__new__(cls)
        self._data = entries
        self._batch_size = batch_size
        self._names = names
        self._device = device
        return self

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        # `_new`, spelled out because nearly every method ends here.
        cls = type(self)
        result = cls.__new__(cls)
        result._data = entries
        result._batch_size = batch_size
        result._names = names
        result._device = device
        return result

    def _keys(self) -> Iterable[str]:
        return self._data.keys()

    def _get(self, key: str) -> Any:
        return self._data.get(key)

    def _put(self, key: str, value: Any) -> None:
        self._data[key] = value

    def _drop(self, key: str) -> None:
        del self._data[key]

    # The rest only makes the base class's answers faster.

    _fast_paths = (
        *Node._fast_paths,
        *("_is_plain", "_has", "_items", "_values", "_copied_items", "_peek", "_peek_shape"),
        *("_peek_items", "_peek_classes", "_child", "_children", "_find", "_map", "_tensors"),
    )
    _is_plain = True
    _fast_get = shortcuts.get_entry
    _fast_set = shortcuts.set_entry
    _fast_update = shortcuts.update
    _fast_copy = shortcuts.copy
    _fast_set_at = shortcuts.set_at
    _fast_select = shortcuts.select
    _fast_exclude = shortcuts.exclude

    def _items(self) -> Iterable[tuple[str, Any]]:
        return self._data.items()

    _peek_items = _peek_classes = _items

    def _copied_items(self) -> dict[str, Any]:
        return self._data.copy()

    def _values(self) -> Iterable[Any]:
        return self._data.values()

    def _has(self, key: str) -> bool:
        return key in self._data

    def _child(self, key: str) -> Any:
        value = self._data.get(key)
        return value if isinstance(value, Node) else None

    def _children(self) -> Iterable[Node]:
        children = []
        for value in self._data.values():
            if type(value) is not Tensor and isinstance(value, Node):
                children.append(value)
        return children

    _peek = _peek_shape = _get

    def _find(self, path: Path, strict: bool = True) -> Any:
        value: Any = self
        for key in path:
            if type(value) is not TensorDict and not getattr(value, "_is_plain", False):
                return None if value is None else Node._find(self, path, strict)
            value = value._data.get(key)
        return value

    def _map(self, function: Callable[[Tensor], Tensor], device: Any = NO_DEFAULT) -> Self:
        entries: dict[str, Any] = {}
        has_objects = False
        for key, value in self._data.items():
            if type(value) is Tensor or not isinstance(value, Node):
                entries[key] = function(value)
            else:
                entries[key] = value._map(function, device)
                has_objects = has_objects or value._is_non_tensor
        if has_objects:
            follow_tensors(self._data, entries)
        new_device = self._device if device is NO_DEFAULT else device
        return self._like(entries, self._batch_size, self._names, new_device)

    def _tensors(self) -> list[Tensor]:
        leaves = []
        for value in self._data.values():
            if type(value) is Tensor or not isinstance(value, Node):
                leaves.append(value)
            else:
                leaves += value._tensors()
        return leaves

    def _has_members(self) -> bool:
        return False


def as_device(device: torch.device | str | int) -> torch.device:
    """`device` with the index that tensors report once they are on it."""
    device = torch.device(device)
    if device.index is None and device.type == "cuda" and torch.cuda.is_available():
        return torch.device("cuda", torch.cuda.current_device())
    return device


def _checked_size(batch_size: Any) -> Size:
    try:
        return as_size(batch_size)
    except TypeError:
        try:
            return Size([batch_size])
        except TypeError:
            raise ValueError(f"A batch size is made of integers, unlike {batch_size!r}.") from None


def _checked_names(names: Sequence[str | None], ndim: int) -> Names:
    given = [name for name in names if name is not None]
    if len(names) != ndim:
        raise ValueError(f"Expected one name for each of {ndim} batch dimensions, not {names!r}.")
    if len(set(given)) != len(given):
        raise ValueError(f"Dimension names must differ, unlike {names!r}.")
    return as_names(names)
