"""The primitives and hooks of a tensordict whose entries lie in a medium."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, Self

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.dims import Names, as_names, spelled
from ..._core.keys import Key, Path, as_key
from ..._core.locks import lock_below
from ..._core.node import BatchExempt, Node
from ..._core.stacks import exclusive_keys
from ..._core.values import starts_with
from ..._io.media.medium import Boxed, Layout, Leaf, Medium, Sort, narrowed
from ..dense import as_device
from .rows import External


class Stored(External):
    _medium: Medium
    _path: Path
    _layout: Layout
    # The nested tensordicts that were read. They are kept because each has a lock and a layout.
    _nested: dict[str, Any]
    _foreign_as_stack = False

    def _attach(self, medium: Medium, path: Path, layout: Layout, device: Any) -> Self:
        self._medium, self._path, self._layout, self._nested = medium, path, layout, {}
        self._device = None if device is None else as_device(device)
        return self

    # Layout.

    @property
    def _batch_size(self) -> Size:
        return self._layout.batch_size

    @_batch_size.setter
    def _batch_size(self, batch_size: Size) -> None:
        names = spelled(self._names, len(self._batch_size)) + spelled(None, len(batch_size))
        self._lay_out(Layout(batch_size, as_names(names[: len(batch_size)])))

    @property
    def _names(self) -> Names:
        return self._layout.names

    @_names.setter
    def _names(self, names: Names) -> None:
        self._lay_out(Layout(self._batch_size, names))

    def _lay_out(self, layout: Layout) -> None:
        medium = self._medium
        if layout != self._layout and medium.writable:
            medium.check()
            medium.unsaved[self._path] = layout
            if not medium.opening:
                medium.flush_layouts()
        self._layout = layout

    # Reading.

    def _listing(self) -> dict[str, Leaf | Sort]:
        self._medium.check()
        return self._medium.listing(self._path)

    def _sort(self, key: str) -> Leaf | Sort | None:
        self._medium.check()
        return self._medium.describe((*self._path, key))

    def _keys(self) -> Iterable[str]:
        return list(self._listing())

    def _has(self, key: str) -> bool:
        return self._sort(key) is not None

    def _get(self, key: str) -> Any:
        sort = self._sort(key)
        return None if sort is None else self._load({key: sort})[key]

    def _items(self) -> Iterable[tuple[str, Any]]:
        return self._load(self._listing()).items()

    def _children(self) -> Iterable[Node]:
        return [self._group(key) for key, sort in self._listing().items() if sort is Sort.GROUP]

    def _peek(self, key: str) -> Any:
        return self._stand_in(key, self._sort(key))

    def _peek_shape(self, key: str) -> Any:
        return self._peek(key)

    def _peek_items(self) -> Iterable[tuple[str, Any]]:
        return [(key, self._stand_in(key, sort)) for key, sort in self._listing().items()]

    def _stand_in(self, key: str, sort: Leaf | Sort | None) -> Any:
        if isinstance(sort, Leaf) and not sort.unbatched:
            return torch.zeros((), dtype=sort.dtype, device=self._device or "cpu").expand(
                sort.shape
            )
        try:
            return None if sort is None else self._load({key: sort})[key]
        except RuntimeError:
            if sort is not Sort.OBJECT:
                raise
            # A pickle that is refused does not keep anyone from the other entries.
            return self._unboxed(key, Boxed(None))

    def _load(self, listing: dict[str, Leaf | Sort], index: Any = ...) -> dict[str, Any]:
        """The entries. Of each batched tensor, only `leaf[index]`, and no more rows are read."""
        entries: dict[str, Any] = dict.fromkeys(listing)
        wanted, within = [], []
        for key, sort in listing.items():
            if sort is Sort.GROUP:
                entries[key] = self._group(key)
            elif sort is Sort.OBJECT:
                entries[key] = self._unboxed(key, self._medium.read_object((*self._path, key)))
            elif isinstance(sort, Leaf):
                rows, rest = narrowed(... if sort.unbatched else index, sort.shape)
                wanted.append(((*self._path, key), sort, rows))
                within.append(rest)
        for (path, leaf, _), rest, block in zip(wanted, within, self._medium.read(wanted)):
            block = block if self._device is None else block.to(self._device)
            if leaf.unbatched:
                block = builtin.UnbatchedTensor(block)._rebatched(self._batch_size)
            entries[path[-1]] = block if rest is ... else block[rest]
        return entries

    def _group(self, key: str) -> Any:
        if key not in self._nested:
            path, (size, names) = (*self._path, key), self._layout
            own = self._medium.layout(path)
            if own is None or not starts_with(own.batch_size, size):
                own = self._layout
            further = spelled(own.names, len(own.batch_size))[len(size) :]
            own = Layout(own.batch_size, as_names(spelled(names, len(size)) + further))
            child = object.__new__(type(self))._attach(self._medium, path, own, self._device)
            child._foreign_as_stack = self._foreign_as_stack
            self._nested[key] = child
            lock_below(self, child)
        return self._nested[key]

    def _unboxed(self, key: str, boxed: Boxed) -> Any:
        (value, shape, foreign), (size, names) = boxed, self._layout
        by_row = foreign and self._foreign_as_stack and size
        if by_row and getattr(value, "shape", ())[: len(size)] == size:
            value, shape = _split(value, len(size)), size
        if shape is None or 0 in shape:
            return builtin.NonTensorData._new(value, size, names, self._device)
        stack = builtin.NonTensorStack._from_rows(value, len(shape))
        if stack._batch_size != shape:
            raise self._medium.damaged((*self._path, key), f"it lacks the shape {list(shape)}")
        further = spelled(None, len(shape) - len(size))
        return stack._like({}, Size(shape), names and (names + further)[: len(shape)], self._device)

    def _read_at(self, key: str, index: Any) -> Any:
        sort = self._sort(key)
        if isinstance(sort, Leaf) and not sort.unbatched:
            return self._load({key: sort}, index)[key]
        return self._get(key)[index]

    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Any:
        entries = self._load(self._listing(), index)
        for key, value in entries.items():
            entries[key] = self._indexed(value, index, batch_size, names)
        return self._like(entries, batch_size, names, self._device)

    # Writing.

    def _write(self, key: str, index: Any, value: Any) -> None:
        path, leaf = (*self._path, key), self._sort(key)
        assert isinstance(leaf, Leaf)
        self._medium.check(writing=True)
        rows, rest = narrowed(index, leaf.shape)
        if isinstance(value, Tensor):
            value = value.detach().as_subclass(Tensor).to("cpu", leaf.dtype)
        if rest is ... or (rows is not None and len(rest) == 1):
            # All of the block is overwritten, so none of it is read.
            count = () if rows is None else (len(torch.empty(leaf.shape[0], 0)[rows]),)
            block = torch.empty((*count, *leaf.shape[len(count) :]), dtype=leaf.dtype, device="cpu")
        else:
            (block,) = self._medium.read([(path, leaf, rows)])
        block[rest] = value
        if block.numel():
            self._medium.write(path, leaf, rows, block)

    def _put(self, key: str, value: Any) -> None:
        medium, path, sort = self._medium, (*self._path, key), self._sort(key)
        medium.check(writing=True)
        if sort is Sort.GROUP and value is self._group(key):
            return
        records = list(encoded(medium, path, value))
        medium.flush_layouts()
        if type(value) is Tensor and sort == Leaf(value.shape, value.dtype):
            # A file does not get back the room of an array that is removed.
            self._write(key, ..., value)
            return
        old = self._released(key, sort)
        try:
            medium.replace(path, records)
        except Exception as error:
            error.add_note(f"While writing {medium.place(path)}.")
            with contextlib.suppress(Exception):
                medium.replace(path, [] if old is None else list(encoded(medium, path, old)))
            raise

    def _released(self, key: str, sort: Leaf | Sort | None) -> Any:
        """An entry that is about to go. Whoever holds a nested tensordict keeps its contents."""
        if sort is not Sort.GROUP:
            return None if sort is None else self._load({key: sort})[key]
        child = self._group(key)
        entries = {name: child._released(name, sort) for name, sort in child._listing().items()}
        size, names, device = child._batch_size, child._names, child._device
        child.__class__ = builtin.TensorDict
        child.__dict__ = vars(builtin.TensorDict._new(entries, size, names, device))
        return self._nested.pop(key)

    def _drop(self, key: str) -> None:
        self._medium.check(writing=True)
        self._medium.flush_layouts()
        self._medium.replace((*self._path, key), [])
        self._nested.pop(key, None)

    def pop(self, key: Key, *args: Any, **kwargs: Any) -> Any:
        """Remove the entry under a key, and return its value."""
        value = self.get(key, None)
        kept = value.clone() if isinstance(value, Stored) else None
        value = super().pop(key, *args, **kwargs)
        return value if kept is None else kept


def encoded(medium: Medium, path: Path, value: Any) -> Iterator[tuple[Path, Any]]:
    """The records for `value` and all below it. Raises if the medium cannot hold one."""
    if isinstance(value, Node) and not value._is_non_tensor:
        check_same_keys(value, path, medium.where)
        yield path, Layout(value._batch_size, value._names)
        for key, item in value._items():
            yield from encoded(medium, (*path, key), item)
        return
    unbatched = isinstance(value, BatchExempt)
    if isinstance(value, builtin.NonTensorStack):
        value = Boxed(value.tolist(), tuple(value._batch_size))
    elif isinstance(value, Node):
        value = Boxed(value._content())  # type: ignore[attr-defined]
    elif value.is_nested or value.is_meta or value.layout is not torch.strided:
        message = "only dense tensors with data are stored. Pad it, or use memmap()"
        raise RuntimeError(f"Cannot write {medium.place(path)}: {message}.")
    else:
        value = value.detach().as_subclass(Tensor).cpu()
    try:
        yield path, medium.encode(value, unbatched)
    except TypeError as error:
        raise TypeError(f"Cannot write {medium.place(path)}: {error}.") from error


def check_same_keys(node: Node, path: Path, where: str) -> None:
    """Raise if a lazy stack has a key in only some members, for which an array has no room."""
    if odd := exclusive_keys(node):
        raise RuntimeError(
            f"Cannot write {as_key((*path, min(odd)))!r} to {where}: only some members of the lazy "
            "stack have it. Give it to all, exclude it, or use memmap()."
        )


def _split(array: Any, depth: int) -> Any:
    return [_split(row, depth - 1) for row in array] if depth else array
