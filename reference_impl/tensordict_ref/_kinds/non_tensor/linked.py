"""The list that `td[key]` gives for a stack of non-tensor data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self, SupportsIndex


class LinkedList(list[Any]):
    """A list of non-tensor values that writes each assigned item back to its entry."""

    _td: Any = None
    _position: tuple[int, ...] = ()  # Of this list within the entry.

    def __init__(self, *args: Any, td: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._td = td

    @classmethod
    def _of(cls, rows: list[Any], td: Any, position: tuple[int, ...]) -> Self:
        if len(position) + 1 < len(td._batch_size):
            rows = [cls._of(row, td, (*position, at)) for at, row in enumerate(rows)]
        self = cls(rows, td=td)
        self._position = position
        return self

    def _unlink(self) -> None:
        """Once the items have moved, their places no longer tell where to write."""
        self._td = None
        for item in self:
            if isinstance(item, LinkedList):
                item._unlink()

    def __setitem__(self, index: Any, value: Any) -> None:
        td = self._td
        if td is None:
            super().__setitem__(index, value)
            return
        places = range(len(self))[index]
        values = list(value) if isinstance(index, slice) else [value]
        places = places if isinstance(index, slice) else [places]
        if len(values) != len(places):
            raise RuntimeError(f"Cannot write {len(values)} items to {len(places)} batch elements.")
        if not places:
            return
        is_last = len(self._position) + 1 == len(td._batch_size)
        if td._is_non_tensor:
            td[(*self._position, list(places))] = values
        for at, item in zip(places, values):
            position = (*self._position, at)
            if not td._is_non_tensor:
                _write_rows(td, position, item)
            row = item if is_last else self._of(td[position].tolist(), td, position)
            super().__setitem__(at, row)

    def tolist(self) -> list[Any]:
        """Return the items in plain lists that are linked to nothing."""
        return [item.tolist() if isinstance(item, LinkedList) else item for item in self]

    def append(self, object: Any) -> None:
        """Add an item at the end, and unlink the list."""
        super().append(object)
        self._unlink()

    def extend(self, object: Iterable[Any]) -> None:
        """Add several items at the end, and unlink the list."""
        super().extend(object)
        self._unlink()

    def insert(self, index: SupportsIndex, object: Any) -> None:
        """Add an item before a position, and unlink the list."""
        super().insert(index, object)
        self._unlink()

    def pop(self, index: SupportsIndex = -1) -> Any:
        """Remove and return an item, and unlink the list."""
        item = super().pop(index)
        self._unlink()
        return item

    def remove(self, value: Any) -> None:
        """Remove the first item equal to a value, and unlink the list."""
        super().remove(value)
        self._unlink()

    def clear(self) -> None:
        """Remove all items, and unlink the list."""
        super().clear()
        self._unlink()

    def reverse(self) -> None:
        super().reverse()
        self._unlink()

    def sort(self, **options: Any) -> None:
        super().sort(**options)
        self._unlink()

    def __delitem__(self, index: Any) -> None:
        super().__delitem__(index)
        self._unlink()

    def __iadd__(self, items: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.extend(items)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def __repr__(self) -> str:
        return f"LinkedList({super().__repr__()})"


def _write_rows(td: Any, position: tuple[int, ...], rows: Any) -> None:
    """Write a row of an ordinary tensordict, or nested lists of rows."""
    if not isinstance(rows, list):
        td[position] = rows
        return
    for at, row in enumerate(rows):
        _write_rows(td, (*position, at), row)
