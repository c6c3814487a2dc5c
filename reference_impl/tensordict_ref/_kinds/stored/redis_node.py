"""The primitives of a tensordict on a Redis server, and of a view of one."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Size

from ..._core import builtin
from ..._core.dims import Names, as_names, spelled
from ..._core.index import Index, plain_index, selects_all
from ..._core.leaves import is_branch
from ..._core.member_objects import same_value
from ..._core.node import Node
from ..._core.values import starts_with
from ..._io.media.medium import Leaf, Sort
from ..._io.media.redis_cells import Chain, cell_numbers, flattened, nested
from ..._io.media.server import Encoded, Reading, Server
from ..._io.objects import RefusedPickleError
from .node import Stored, encoded
from .rows import Window


def one_step(method: Callable[..., Any]) -> Any:
    """The method, with its reads and writes made as one."""

    @functools.wraps(method)
    def stepped(self: Node, *args: Any, **kwargs: Any) -> Any:
        return self._in_one_step(lambda: method(self, *args, **kwargs))

    return stepped


def from_snapshot(method: Callable[..., Any]) -> Any:
    """The method, called on a copy of all entries as they are at one moment."""

    @functools.wraps(method)
    def copied(self: Any, *args: Any, **kwargs: Any) -> Any:
        return getattr(self._snapshot(), method.__name__)(*args, **kwargs)

    return copied


class OnServer(Stored):
    """Reads and writes just the cells that an index selects, of all entries at once."""

    _medium: Server

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        return self._medium.in_one_step(call)

    __setitem__ = one_step(Stored.__setitem__)
    set = one_step(Stored.set)
    set_ = one_step(Stored.set_)
    update = one_step(Stored.update)
    update_ = one_step(Stored.update_)
    _map_ = one_step(Stored._map_)
    _get = one_step(Stored._get)
    _items = one_step(Stored._items)
    _peek_items = one_step(Stored._peek_items)
    _peek = one_step(Stored._peek)
    to_tensordict = from_snapshot(Stored.to_tensordict)
    to_dict = from_snapshot(Stored.to_dict)
    clone = from_snapshot(Stored.clone)

    def _window(self, index: Index, batch_size: Size, names: Names) -> Window:
        return Member(self, index, batch_size, names)

    def _snapshot(self) -> Any:
        return self._index((), self._batch_size, self._names)

    # Reading.

    def _group(self, key: str) -> Any:
        if (known := self._nested.get(key)) is not None:
            # Another writer may have put a tensordict with other batch dimensions there.
            stored = self._medium.layout((*self._path, key))
            size = stored.batch_size if stored else known._batch_size
            if size != known._batch_size and starts_with(size, self._batch_size):
                del self._nested[key]
        return super()._group(key)

    def _peek_shape(self, key: str) -> Any:
        return self._in_one_step(lambda: self._outline_of(key))

    def _outline_of(self, key: str) -> Any:
        sort = self._sort(key)
        if sort is not Sort.OBJECT:
            return self._stand_in(key, sort)
        shape = self._medium.column_shape((*self._path, key))
        if shape is None:
            return self._stand_in(key, sort)
        return builtin.NonTensorData._new(None, Size(shape), None, self._device)

    def _fetched(self, ask: Callable[[Reading], Callable[[], Any]]) -> Any:
        def fetch() -> Any:
            reading = Reading(self._medium.step)
            answer = ask(reading)
            reading.send()
            return answer()

        return self._in_one_step(fetch)

    def _load(self, listing: dict[str, Leaf | Sort], index: Any = ...) -> dict[str, Any]:
        def ask(reading: Reading) -> Callable[[], Any]:
            answers = {key: self._ask(reading, key, sort, index) for key, sort in listing.items()}
            return lambda: {key: answer() for key, answer in answers.items()}

        return self._fetched(ask)

    def _ask(self, reading: Reading, key: str, sort: Leaf | Sort, index: Any) -> Callable[[], Any]:
        """Ask for an entry. Of a batched tensor, only for `leaf[index]`."""
        if sort is Sort.GROUP:
            return lambda: self._group(key)
        if not isinstance(sort, Leaf):
            boxed = self._medium.ask_object(reading, (*self._path, key))
            return lambda: self._unboxed(key, boxed())
        tensor = self._ask_tensor(reading, key, sort, ... if sort.unbatched else index)
        if sort.unbatched:
            return lambda: builtin.UnbatchedTensor(tensor().to(self._device))._rebatched(
                self._batch_size
            )
        return lambda: tensor().to(self._device)

    def _ask_tensor(self, reading: Reading, key: str, leaf: Leaf, index: Any) -> Any:
        return self._medium.ask_tensor(reading, (*self._path, key), leaf, (index,))

    def _index(self, index: Index, batch_size: Size, names: Names) -> Any:
        return self._fetched(lambda reading: self._ask_rows(reading, index, batch_size, names))

    def _ask_rows(self, reading: Reading, index: Index, size: Size, names: Names) -> Any:
        answers = {
            key: self._ask_entry_rows(reading, key, sort, index, size, names)
            for key, sort in self._listing().items()
        }
        return lambda: self._like(
            {k: get() for k, get in answers.items()}, size, names, self._device
        )

    def _ask_entry_rows(
        self, reading: Reading, key: str, sort: Leaf | Sort, index: Index, size: Size, names: Names
    ) -> Callable[[], Any]:
        """Ask for the entry that `self[index]` has under `key`."""
        if sort is Sort.GROUP:
            group = self._group(key)
            return group._ask_rows(reading, index, *self._layout_below(group, size, names))
        if isinstance(sort, Leaf) and not sort.unbatched:
            self._check_fit(key, sort.shape)
        elif (
            sort is Sort.OBJECT and index and (cells := self._ask_cells(reading, key, index, names))
        ):
            return cells
        value = self._ask(reading, key, sort, index)
        return lambda: self._indexed(value(), index, size, names)

    def _check_fit(self, key: str, shape: Any) -> None:
        if not starts_with(Size(shape), self._batch_size):
            raise RuntimeError(
                f"{self._medium.place((*self._path, key))} has the shape {list(shape)}, which does "
                f"not start with the batch size {list(self._batch_size)}. If another writer has "
                "replaced the store, connect again with from_store."
            )

    def _ask_cells(self, reading: Reading, key: str, index: Index, names: Names) -> Any:
        """Ask for part of a column of objects. None if it must be read whole."""
        path = (*self._path, key)
        if (shape := self._medium.column_shape(path)) is None:
            return None
        self._check_fit(key, shape)
        numbers = cell_numbers(Size(shape), (index,))
        if not numbers.numel():
            return None
        size, values = (
            numbers.shape,
            self._medium.ask_cells(reading, path, numbers.ravel().tolist()),
        )
        names = as_names((spelled(names, 0) + spelled(None, len(size)))[: len(size)])
        if not size:
            return lambda: builtin.NonTensorData._new(values()[0], size, None, self._device)
        stack = builtin.NonTensorStack._from_rows
        return lambda: stack(nested(values(), size), len(size))._like({}, size, names, self._device)

    @one_step
    def _read_at(self, key: str, index: Any) -> Any:
        if self._sort(key) is Sort.OBJECT and self._names is None:
            plain, taken = plain_index(index, self._batch_size)
            if (
                plain
                and taken <= len(self._batch_size)
                and all(x is not ... for x in _parts(index))
            ):
                return self._fetched(
                    lambda reading: (
                        self._ask_cells(reading, key, plain, None)
                        or (lambda: self._get(key)[index])
                    )
                )
        return super()._read_at(key, index)

    # Writing.

    def _write(self, key: str, index: Any, value: Any) -> None:
        self._write_through(key, (index,), value)

    def _write_objects(self, key: str, index: Any, value: Node) -> bool:
        self._write_through(key, (index,), value)
        return True

    @one_step
    def _write_through(self, key: str, chain: Chain, value: Any) -> None:
        sort, path = self._sort(key), (*self._path, key)
        if isinstance(sort, Leaf) and not isinstance(value, Node):
            self._medium.write_tensor(path, sort, chain[-1:] if sort.unbatched else chain, value)
        elif sort is Sort.OBJECT and isinstance(value, Node):
            self._write_cells(key, chain, value)
        else:
            raise RuntimeError(
                f"Another writer has removed or replaced {self._medium.place(path)}."
            )

    def _write_cells(self, key: str, chain: Chain, value: Any) -> None:
        medium, path = self._medium, (*self._path, key)
        if shape := medium.column_shape(path):
            if new := _by_cell(Size(shape), chain, value):
                medium.write_cells(path, new)
            return
        # The entry is rewritten once, as a column whose cells have slots.
        old = self._fetched(lambda reading: medium.ask_object(reading, path, rely=True))
        size = Size(old.shape or self._batch_size)
        new, is_single = _by_cell(size, chain, value), not isinstance(value, builtin.NonTensorStack)
        if old.shape is None and is_single and all(map(selects_all, map(_parts, chain))):
            self._put(key, value)
        elif not size:
            self._put(key, builtin.NonTensorData._new(new.get(0, old.value), size, None, None))
        elif new and not (old.shape is None and is_single and same_value(old.value, value._object)):
            cells = flattened(old.value, len(size)) if old.shape else [old.value] * size.numel()
            cells = [new.get(number, cell) for number, cell in enumerate(cells)]
            medium.replace(path, [(path, medium.encode_column(cells, tuple(size)))])

    @one_step
    def _kept(self, key: str) -> Any:
        try:
            return self._get(key)
        except RefusedPickleError:  # Who may not read an entry may still replace it.
            return self._medium.as_stored((*self._path, key))

    @one_step
    def _put(self, key: str, value: Any) -> None:
        if value is self._nested.get(key) and self._sort(key) is Sort.GROUP:
            return
        medium, path = self._medium, (*self._path, key)
        records = [(path, value)] if type(value) is Encoded else list(encoded(medium, path, value))
        if key in self._nested and self._sort(key) is Sort.GROUP:
            self._released(key, Sort.GROUP)
        self._nested.pop(key, None)
        medium.replace(path, records)

    _drop = one_step(Stored._drop)


class Member(Window):
    """Part of the batch of a store. It reads and writes no cells but its own."""

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        return self._source._in_one_step(call)

    __setitem__ = one_step(Window.__setitem__)
    set = one_step(Window.set)
    set_ = one_step(Window.set_)
    update = one_step(Window.update)
    update_ = one_step(Window.update_)
    _map_ = one_step(Window._map_)
    _put = one_step(Window._put)
    to_tensordict = from_snapshot(Window.to_tensordict)
    to_dict = from_snapshot(Window.to_dict)
    clone = from_snapshot(Window.clone)

    def _window(self, index: Index, batch_size: Size, names: Names) -> Window:
        return Member(self, index, batch_size, names)

    def _snapshot(self) -> Any:
        return self._source._index(self._at, self._selected, self._names)

    def _index(self, index: Index, batch_size: Size, names: Names) -> Any:
        return self._snapshot()._index(index, batch_size, names)

    def _items(self) -> Any:
        return [
            (key, self._peek(key) if is_branch(value) else value)
            for key, value in self._snapshot()._items()
        ]

    @one_step
    def _peek(self, key: str) -> Any:
        source, layout = self._source, (self._at, self._selected, self._names)
        if isinstance(source, OnServer) and source._sort(key) is Sort.OBJECT:
            return source._fetched(lambda r: source._ask_entry_rows(r, key, Sort.OBJECT, *layout))
        return super()._peek(key)

    def _write(self, key: str, index: Any, value: Any) -> None:
        self._write_through(key, (index,), value)

    def _write_objects(self, key: str, index: Any, value: Node) -> bool:
        self._write_through(key, (index,), value)
        return True

    def _write_through(self, key: str, chain: Chain, value: Any) -> None:
        self._source._write_through(key, (self._at, *chain), value)


def _parts(index: Any) -> tuple[Any, ...]:
    return index if isinstance(index, tuple) else (index,)


def _by_cell(shape: Size, chain: Chain, value: Any) -> dict[int, Any]:
    """The object that each selected cell of a column gets."""
    numbers = cell_numbers(shape, chain)
    if not isinstance(value, builtin.NonTensorStack):
        return dict.fromkeys(numbers.ravel().tolist(), value._object)
    size = value._batch_size
    objects = flattened(value.tolist(), len(size))
    picks = torch.arange(len(objects), device="cpu").view(size).expand(numbers.shape)
    return dict(zip(numbers.ravel().tolist(), (objects[n] for n in picks.ravel().tolist())))
