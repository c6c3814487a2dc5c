"""The dense container."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import torch
from torch import Size, Tensor

from .._core.collection import TensorDictBase
from .._core.dims import Names, as_names, as_size
from .._core.keys import Key, as_path
from .._core.node import NO_DEFAULT, Node
from .defaults import UNSET, absent
from .edit import Edit
from .locking import lock as lock_tree
from .values import admit, take_names

_NO_BATCH = Size()


class TensorDict(TensorDictBase):
    """A mapping from keys to tensors and nested tensordicts that share a batch size."""

    _data: dict[str, Any]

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
        elif isinstance(source, Node):
            source = dict(source._items())
        elif not isinstance(source, (dict, Mapping)):
            raise ValueError(f"`source` must be a mapping, not a {type(source).__name__}.")
        self._data = {}
        self._batch_size = _NO_BATCH if batch_size is None else _checked_size(batch_size)
        self._names = None if names is None else _checked_names(names, len(self._batch_size))
        self._device = None if device is None else as_device(device)
        self._fill(source, bool(non_blocking), 0)
        if lock:
            lock_tree(self)

    def _fill(self, source: Mapping[Any, Any], non_blocking: bool, depth: int) -> None:
        """Store the entries in a node that nobody else holds yet."""
        data, batch_size, device = self._data, self._batch_size, self._device
        for key, value in source.items():
            if not isinstance(key, str):
                with Edit(non_blocking) as edit:
                    edit.set(self, as_path(key), value, depth=depth)
            elif _is_ready(value, batch_size, device):
                data[key] = value
            else:
                data[key] = value = admit(self, key, value, non_blocking, depth)
                if isinstance(value, Node) and value._names is not None:
                    take_names(self, value)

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
        return self._new(entries, batch_size, names, device)

    def _keys(self) -> Iterable[str]:
        return self._data.keys()

    def _get(self, key: str) -> Any:
        return self._data.get(key)

    def _put(self, key: str, value: Any) -> None:
        self._data[key] = value

    def _drop(self, key: str) -> None:
        del self._data[key]

    # The rest only makes the base class's answers faster.

    def _items(self) -> Iterable[tuple[str, Any]]:
        return self._data.items()

    def _has(self, key: str) -> bool:
        return key in self._data

    def _child(self, key: str) -> Any:
        value = self._data.get(key)
        return value if isinstance(value, Node) else None

    def _children(self) -> Iterable[Node]:
        return [value for value in self._data.values() if isinstance(value, Node)]

    def _peek(self, key: str) -> Any:
        return self._data.get(key)

    def _last_key(self) -> str | None:
        return next(reversed(self._data), None)

    def _has_members(self) -> bool:
        return False

    def _holding(self, entries: dict[str, Any]) -> Self:
        return self._new(entries, self._batch_size, self._names, self._device)

    def get(self, key: Key, default: Any = UNSET, **options: Any) -> Any:
        """Return the entry under a key, or a default if there is none."""
        if options or not isinstance(key, str):
            return super().get(key, default, **options)
        value = self._data.get(key)
        return absent(self, key, default) if value is None else value

    def set(
        self,
        key: Key,
        item: Any,
        inplace: bool = False,
        *,
        non_blocking: bool = False,
        **kwargs: Any,
    ) -> Self:
        """Store a value under a key, and return the tensordict."""
        if (
            isinstance(key, str)
            and not (inplace or kwargs or self._locked)
            and _is_ready(item, self._batch_size, self._device)
        ):
            self._data[key] = item
            return self
        return super().set(key, item, inplace, non_blocking=non_blocking, **kwargs)

    def pop(self, key: Key, default: Any = NO_DEFAULT) -> Any:
        """Remove the entry under a key, and return it."""
        if isinstance(key, str) and not self._locked and key in self._data:
            return self._data.pop(key)
        return super().pop(key, default)

    def del_(self, key: Key) -> Self:
        """Remove the entry under a key, and return the tensordict."""
        if isinstance(key, str) and not self._locked and key in self._data:
            del self._data[key]
            return self
        return super().del_(key)


def _is_ready(value: Any, batch_size: Size, device: torch.device | None) -> bool:
    """Whether `value` is a plain tensor that `admit` would return as it is."""
    if type(value) is not Tensor or (device is not None and value.device != device):
        return False
    if not batch_size:
        return True
    if value.is_nested:
        return False
    shape = value.shape
    if len(batch_size) == 1:
        # Slicing a `torch.Size` costs more than all the rest.
        return len(shape) > 0 and shape[0] == batch_size[0]
    return shape[: len(batch_size)] == batch_size


def as_device(device: torch.device | str | int) -> torch.device:
    """`device` with the index that tensors report once they are on it."""
    device = torch.device(device)
    if device.index is None and device.type == "cuda" and torch.cuda.is_available():
        return torch.device("cuda", torch.cuda.current_device())
    return device


def _checked_size(batch_size: Any) -> Size:
    try:
        return Size(batch_size) if isinstance(batch_size, (list, tuple)) else as_size(batch_size)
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
