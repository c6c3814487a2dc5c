"""What a kind of container implements, and what it may override.

These methods take one string key, check nothing and ignore the lock. Public methods check first.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, IntEnum
from operator import itemgetter
from typing import Any, ClassVar, Self

import torch
from torch import Size, Tensor

from . import builtin
from .dims import Names, as_names, spelled
from .errors import KeyThroughLeafError
from .index import Index, gathered, may_gather
from .jagged import REFUSALS, by_rows, is_jagged, sliced
from .keys import Path, through_leaf
from .options import FAST_PATHS


# Enums, because the compiler can read no other object from a parameter's default.
class _NoDefault(IntEnum):
    ZERO = 0


class _Unset(Enum):
    UNSET = 0

    def __repr__(self) -> str:
        return "..."


NO_DEFAULT: Any = _NoDefault.ZERO
UNSET: Any = _Unset.UNSET

# torch writes at an index tensor or a mask only into the signed twin of these dtypes.
_SIGNED = {torch.uint16: torch.int16, torch.uint32: torch.int32, torch.uint64: torch.int64}

REQUIRED = ("_keys", "_get", "_put", "_drop")
# What a fast path passes by, and so what a subclass must not have changed.
_BYPASSED = (*REQUIRED, "_write", "_check_key", "_cast", "_check_unlocked", "set")


class BatchExempt(Tensor):
    """A leaf whose shape has nothing to do with the batch size. Batch operations pass it on."""

    def _rebatched(self, batch_size: Size) -> Tensor:
        """This leaf as an entry of a node with that batch size."""
        raise NotImplementedError


class Node:
    """One level of a tensordict. A stored value is a tensor or another node, and never None."""

    # 1. Required. The three attributes may be properties. Assigning them checks nothing.

    _batch_size: Size
    _names: Names
    _device: torch.device | None

    def _keys(self) -> Iterable[str]:
        """The keys in order, as a list or any other iterable that has a length."""
        raise NotImplementedError

    def _get(self, key: str) -> Any:
        """The value, or None. A tensor may be a copy, but a node must pass on what is written."""
        raise NotImplementedError

    def _put(self, key: str, value: Any) -> None:
        """Bind `key` to a value that fits."""
        raise NotImplementedError

    def _drop(self, key: str) -> None:
        """Remove an entry that exists."""
        raise NotImplementedError

    # 2. To give results in your own class.

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        """The unchecked constructor of results: a new, unlocked node that owns `entries`."""
        return builtin.TensorDict._new(entries, batch_size, names, device)  # type: ignore[return-value]

    @classmethod
    def _adopt(cls, tensordict: Any) -> Any:
        """What a class method returns for a tensordict that it has built."""
        return tensordict

    @classmethod
    def _adopt_input(cls, tensordict: Any) -> Any:
        """As `_adopt`, for a caller's own data, in which a field may be left to its default."""
        return cls._adopt(tensordict)

    # 3. To say what `_get` gives.

    # True if it gives the stored tensor itself. Otherwise a changed tensor is put back.
    _stable_leaves: ClassVar[bool] = False
    # True if the entries live outside the process, so that it builds nodes anew too.
    _external: ClassVar[bool] = False
    # True if the entries and the batch size follow from those of another node.
    _is_view: ClassVar[bool] = False
    # True for non-tensor data: a node with no entries, which most methods treat as a leaf.
    _is_non_tensor: ClassVar[bool] = False

    # 4. To avoid whole reads and writes.

    def _peek(self, key: str) -> Any:
        """`_get`, except that a tensor which is costly to read may be any tensor of its class."""
        return self._get(key)

    def _peek_shape(self, key: str) -> Any:
        """`_get`, except that any leaf may stand in that has the same shape and dtype."""
        return self._get(key)

    def _read_at(self, key: str, index: Any) -> Any:
        """`value[index]` for an entry that exists."""
        return self._get(key)[index]

    def _write(self, key: str, index: Any, value: Any) -> None:
        """`leaf[index] = value` on the stored tensor. An index of `...` stands for all of it."""
        leaf = self._get(key)
        if index is ... and isinstance(value, Tensor) and value.ndim <= leaf.ndim:
            leaf.copy_(value)
        elif index is ... and leaf.is_nested and not isinstance(value, Tensor):
            leaf.fill_(value)  # torch assigns no number to a nested tensor.
        elif leaf.dtype in _SIGNED:
            value = torch.as_tensor(value, dtype=leaf.dtype, device=leaf.device)
            leaf.view(_SIGNED[leaf.dtype])[index] = value.view(_SIGNED[leaf.dtype])
        elif isinstance(value, Tensor) and value.dtype is not leaf.dtype:
            leaf[index] = value.to(leaf.dtype)  # With an index tensor, torch does not convert.
        else:
            leaf[index] = value
        if not self._stable_leaves:
            self._put(key, leaf)

    def _write_objects(self, key: str, index: Any, value: Node) -> bool:
        """Write `index` of non-tensor data and nothing else of it, and say so. Or do nothing."""
        return False

    def _kept(self, key: str) -> Any:
        """`_get`, or anything else that `_put` takes to bring the entry back."""
        return self._get(key)

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        """`call()`, whose reads and writes other processes see as one. It may be repeated."""
        return call()

    # 5. To check or convert what comes in.

    def _check_key(self, key: str) -> None:
        """Raise if this kind cannot hold an entry under `key`."""

    def _cast(self, key: Any, value: Any) -> Any:
        """A value on its way in, before the usual conversion."""
        return value

    def _check_unlocked(self) -> None:
        """Every public method that adds, replaces or removes an entry calls this first."""
        if self._locked:
            raise RuntimeError(
                "Cannot modify locked TensorDict: no entry can be added, replaced or removed. "
                "Write into an existing entry with set_(), or call unlock_()."
            )

    def _unset_fields(self) -> Iterable[str]:
        """The declared fields that are None, and so have no entry."""
        return ()

    # 6. To consist of other tensordicts. A lazy stack's parts are its members, and any other node
    # is its own one part. Code that works part by part never stacks a leaf, so it also serves
    # members whose keys and shapes differ.

    def _parts(self, *others: Any) -> Iterator[tuple[Any, ...]]:
        """Each part, with the matching piece of each of `others`, which share the batch size."""
        yield (self, *others)

    def _by_part(self, function: Callable[..., Any], *others: Any) -> Any:
        """`function(part, *pieces)` for each part, put together into a node like this one."""
        return function(self, *others) if others else function(self)

    def _parts_at(self, index: Index, *others: Any) -> Iterable[tuple[Any, ...]]:
        """Each part that `index` touches, the index within it, and its piece of `others`."""
        return [(self, index, *others)]

    def _index(self, index: Index, batch_size: Size, names: Names) -> Self:
        """`leaf[index]` for each leaf. `index` is valid, and the result's layout is given."""
        entries = {}
        bare: Any = index[0] if len(index) == 1 else index  # torch is faster without the tuple.
        gathers = type(bare) is not int and may_gather(bare)
        for key, value in self._items():
            if type(value) is Tensor or not isinstance(value, (Node, BatchExempt)):
                try:
                    is_gather = gathers and type(value) is Tensor
                    entries[key] = gathered(value, bare) if is_gather else value[bare]
                except REFUSALS as error:
                    entries[key] = by_rows(key, value, itemgetter(bare), error)
            elif isinstance(value, Node):
                size, own_names = self._layout_below(value, batch_size, names)
                entries[key] = value._index(index, size, own_names)
            else:
                entries[key] = value._rebatched(batch_size)
        return self._like(entries, batch_size, names, self._device)

    def _reshape(
        self, function: Callable[[Tensor], Tensor], batch_size: Size, names: Names
    ) -> Self:
        """Change the batch shape. `function` only moves, drops or repeats batch positions."""
        entries: dict[str, Any] = {}
        for key, value in self._items():
            if type(value) is Tensor or not isinstance(value, (Node, BatchExempt)):
                try:
                    entries[key] = function(value)
                except REFUSALS as error:
                    entries[key] = by_rows(key, value, function, error)
            elif isinstance(value, Node):
                size, own_names = self._layout_below(value, batch_size, names)
                entries[key] = value._reshape(function, size, own_names)
            else:
                entries[key] = value._rebatched(batch_size)
        return self._like(entries, batch_size, names, self._device)

    def _unwrapped(self) -> Node:
        """The node that holds the entries and the lock: this one, unless it wraps another."""
        return self

    def _wrap(self, result: Any) -> Any:
        """What a caller gets in place of `result`, a new node made from the unwrapped one."""
        return result

    # 7. To be faster. A fast path converts nothing and has no errors of its own. It does the whole
    # call and returns True or the result, or it does nothing and returns False or None.

    def _fast_get(self, key: tuple[Any, ...]) -> Any:
        """The fast path of `get`, for a tuple that may be a nested key."""
        return None

    def _fast_set(self, key: Any, value: Any, inplace: bool) -> bool:
        """The fast path of `set`. `key` is unchecked, and may be nested."""
        return False

    def _fast_update(self, source: Any) -> bool:
        """The fast path of `update`."""
        return False

    def _fast_copy(self, source: Any, rows: int | slice | Tensor | None = None) -> bool:
        """The fast path of `update_`, and with `rows` that of `td[rows] = source`."""
        return False

    def _fast_set_at(self, key: str, index: int | slice, value: Tensor) -> bool:
        """The fast path of `set_at_`."""
        return False

    def _fast_select(self, keys: tuple[Any, ...]) -> Self | None:
        """The fast path of `select`."""
        return None

    def _fast_exclude(self, keys: tuple[Any, ...]) -> Self | None:
        """The fast path of `exclude`."""
        return None

    # The members that go back to their defaults in a subclass which overrides what they bypass.
    _fast_paths: ClassVar[tuple[str, ...]] = (
        "_fast_get",
        "_fast_set",
        "_fast_update",
        "_fast_copy",
        "_fast_set_at",
        "_fast_select",
        "_fast_exclude",
    )
    # True if a fast path may read and write `_data`, the dict of a `TensorDict`.
    _is_plain: ClassVar[bool] = False

    # The rest of this group follows from the methods above, and an override gives the same answer.

    def _has(self, key: str) -> bool:
        return key in self._keys()

    def _items(self) -> Iterable[tuple[str, Any]]:
        return [(key, self._get(key)) for key in self._keys()]

    def _values(self) -> Iterable[Any]:
        return [value for _, value in self._items()]

    def _copied_items(self) -> dict[str, Any]:
        """`_items` as a new dict."""
        return dict(self._items())

    def _peek_items(self) -> Iterable[tuple[str, Any]]:
        """`_items`, with the values that `_peek` gives."""
        return [(key, self._peek(key)) for key in self._keys()]

    def _peek_classes(self) -> Iterable[tuple[str, Any]]:
        """`_peek_items`, except that non-tensor data too may be any value of its class."""
        return self._peek_items()

    def _child(self, key: str) -> Any:
        """The node under `key`, or None if a tensor or nothing is there."""
        value = self._peek(key)
        return value if isinstance(value, Node) else None

    def _children(self) -> Iterable[Node]:
        """The nodes that this one holds."""
        return [value for _, value in self._items() if isinstance(value, Node)]

    def _find(self, path: Path, strict: bool = True) -> Any:
        """The stored value at `path`, or None. With `strict`, a tensor on the way raises."""
        if not path:
            return self
        holder = holder_of(self, path, strict)
        return None if holder is None else holder._get(path[-1])

    def _has_members(self) -> bool:
        """Whether the parts are other nodes."""
        for (part,) in self._parts():
            return part is not self
        return True

    def _cut(
        self,
        cut: Callable[[Tensor], Sequence[Tensor]],
        indices: list[Index],
        sizes: list[Size],
        names: Names,
    ) -> list[Self]:
        """`_index` for each of `indices`, where `cut` gives all pieces of a leaf in one call."""
        if not self._stable_leaves or not indices:
            return [self._index(index, size, names) for index, size in zip(indices, sizes)]
        columns = {}
        for key, value in self._items():
            pieces: Sequence[Any]
            if isinstance(value, Node):
                below, below_names = self._layout_below(value, sizes[0], names)
                extra = below[len(sizes[0]) :]
                longer = [size + extra for size in sizes] if extra else sizes
                pieces = value._cut(cut, indices, longer, below_names)
            elif is_jagged(value) and (spans := _runs_of_rows(indices)):
                pieces = sliced(value, spans)
            elif isinstance(value, BatchExempt) or value.is_nested:
                alone = self._unwrapped()._holding({key: value})
                pieces = [alone._index(*at, None)._get(key) for at in zip(indices, sizes)]
            else:
                pieces = cut(value)
            columns[key] = pieces
        # Filling copies of one dict is faster than growing each from nothing.
        blank, device = dict.fromkeys(columns), self._device
        rows = [blank.copy() for _ in indices]
        for key, pieces in columns.items():
            for row, piece in zip(rows, pieces):
                row[key] = piece
        return [self._like(row, size, names, device) for row, size in zip(rows, sizes)]

    def _map(self, function: Callable[[Tensor], Tensor], device: Any = NO_DEFAULT) -> Self:
        """A new tree with `function(leaf)` for each tensor. It must keep the batch dimensions."""

        def on_part(part: Node) -> Node:
            items = part._copied_items()
            entries = {
                key: function(value) if isinstance(value, Tensor) else value._map(function, device)
                for key, value in items.items()
            }
            if part._stable_leaves:
                follow_tensors(items, entries)
            new_device = part._device if device is NO_DEFAULT else device
            return part._like(entries, part._batch_size, part._names, new_device)

        return self._by_part(on_part)

    def _map_(self, function: Callable[[Tensor], object]) -> Self:
        """Call `function`, which changes its argument in place, on each tensor."""
        for part, key, leaf in self._slots():
            function(leaf)
            if not part._stable_leaves:
                part._write(key, ..., leaf)
        return self

    def _tensors(self) -> list[Tensor]:
        """The stored tensors of the tree."""
        return [leaf for _, _, leaf in self._slots()]

    # Internal. A kind uses what follows, and does not override it.

    _locked: bool = False
    # The locked nodes that hold this one.
    _holders: tuple[weakref.ref[Any], ...] = ()
    # "shared" or "memmap" while the node is locked because that is where its leaves are.
    _backing: str | None = None
    # The folder that the node was saved to or loaded from: as it was named, and in full.
    _home: tuple[str, str] | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in cls._fast_paths:
            owner = next(base for base in cls.__mro__ if name in vars(base))
            is_same = all(getattr(cls, n, None) is getattr(owner, n, None) for n in _BYPASSED)
            if owner is not Node and not (FAST_PATHS and is_same):
                setattr(cls, name, vars(Node)[name])

    def _holding(self, entries: dict[str, Any]) -> Self:
        """A new node with these entries, and this one's batch size, names and device."""
        return self._like(entries, self._batch_size, self._names, self._device)

    def _slots(self) -> list[tuple[Node, str, Tensor]]:
        """Each stored tensor of the tree, with the part that holds it and its key there."""
        slots = []
        for (part,) in self._parts():
            for key, value in part._items():
                if isinstance(value, Tensor):
                    slots.append((part, key, value))
                else:
                    slots += value._slots()
        return slots

    def _layout_below(self, child: Node, batch_size: Size, names: Names) -> tuple[Size, Names]:
        """The batch size and names of `child` once this node's have become the given ones."""
        ndim = len(self._batch_size)
        if len(child._batch_size) <= ndim:
            return batch_size, names
        extra = child._batch_size[ndim:]
        own = spelled(child._names, ndim + len(extra))[ndim:]
        return batch_size + extra, as_names(spelled(names, len(batch_size)) + own)


def _runs_of_rows(indices: list[Index]) -> list[slice] | None:
    """The slices, if each index is just one, without a step."""
    are_runs = all(len(at) == 1 and type(at[0]) is slice and at[0].step is None for at in indices)
    return [at[0] for at in indices] if are_runs else None


def holder_of(node: Node, path: Path, strict: bool = False) -> Any:
    """The node for the last key of `path`, or None. With `strict`, a tensor on the way raises."""
    holder: Any = node
    depth = 0  # Counted by hand, since `enumerate` doubles the cost of a short path.
    for key in path[:-1]:
        child = holder._child(key)
        if child is None or child._is_non_tensor:
            if strict and child is None and holder._has(key):
                raise KeyThroughLeafError(through_leaf(path, depth))
            return None
        holder = child
        depth += 1  # noqa: SIM113
    return holder


def follow_tensors(source: dict[str, Any], result: dict[str, Any]) -> None:
    """If `result` holds the very tensors of `source`, let it share the non-tensor data too.

    A cast that has nothing to do gives such entries, and a row written to them must arrive whole.
    """
    objects = [key for key, value in source.items() if getattr(value, "_is_non_tensor", False)]
    tensors = objects and [key for key, value in source.items() if isinstance(value, Tensor)]
    if tensors and all(result[key] is source[key] for key in tensors):
        for key in objects:
            result[key] = source[key]._view(result[key]._device)
