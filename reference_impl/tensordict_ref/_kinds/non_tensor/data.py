"""One Python object that stands for every position of a batch."""

from __future__ import annotations

import dataclasses
import functools
import types
import typing
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, ClassVar, Self

import torch
from torch import Size
from torch.compiler import is_dynamo_compiling

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core.dims import Names, as_names, as_size, without_dims, without_names
from ..._core.index import ALL, Index, is_view, selects_all
from ..._core.leaves import is_non_tensor
from ..._core.member_objects import same_value
from ..._core.node import Node
from ..._core.options import deprecated
from ..._core.trees import read_entry
from ..._io.directory.seals import Seal
from ..._io.pickles.states import take_arguments
from ..._ops.copying.pickling import with_arguments
from ..lazy.reshaping import Function, same_storage
from . import lengthened, views
from .base import NonTensorNode, check_options


@dataclasses.dataclass
class _Fields:
    data: Any
    _metadata: dict[str, Any] | None = None
    _is_non_tensor: bool = True


class _FromSlot:
    """Reads `_object` once it has left the instance, and costs nothing before."""

    def __get__(self, entry: Any, owner: type) -> Any:
        return self if entry is None else entry._slot.read()


class NonTensorDataBase(NonTensorNode):
    """The base of the entries that hold one Python object."""

    __dataclass_fields__ = _Fields.__dataclass_fields__
    _stable_leaves = True
    _metadata: dict[str, Any] | None = None
    _object: Any = _FromSlot()
    # What holds an object that other processes can see: `read()` and `write(value)`.
    _slot: Any = None
    # For a view, the entry that it was taken from, and how. See `views`.
    _source: Any = None
    _take: Callable[[Any], Any] | None = None
    # Weak references to its own views, and how many there may be before the dead ones go.
    _views: Any = ()
    _prune_at = 0

    def __init__(
        self,
        data: Any,
        _metadata: dict[str, Any] | None = None,
        _is_non_tensor: bool = True,
        *,
        batch_size: Sequence[int] | int | None = None,
        device: torch.device | str | int | None = None,
        names: Sequence[str | None] | None = None,
    ) -> None:
        self._store(data.data if is_non_tensor(data) else data)
        self._metadata = _metadata
        self._batch_size = as_size(batch_size)
        if names is not None and len(names) != len(self._batch_size):
            raise ValueError(f"{list(names)} does not name {len(self._batch_size)} dimensions.")
        self._names = as_names(names)
        self._device = None if device is None else torch.device(device)

    @classmethod
    def _new(cls, data: Any, batch_size: Size, names: Names, device: torch.device | None) -> Self:
        """The unchecked constructor."""
        self = cls.__new__(cls)
        self._object = data
        self._batch_size = batch_size
        self._names = names
        self._device = device
        return self

    def _keys(self) -> Iterable[str]:
        return ()

    def _items(self) -> Iterable[tuple[str, Any]]:
        return ()

    def _get(self, key: str) -> Any:
        return None

    def _put(self, key: str, value: Any) -> None:
        raise AttributeError(
            f"{type(self).__name__} holds one object, and has no place for {key!r}."
        )

    def _drop(self, key: str) -> None:
        raise KeyError(key)

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        return self._new(self._object, batch_size, names, device)

    def _content(self) -> Any:
        return self._object

    def _store(self, data: Any) -> None:
        """Every change of the object passes through here."""
        if self._slot is None:
            self._object = data
        else:
            self._slot.write(data)

    def _move_to(self, slot: Any) -> None:
        """Keep the object in `slot` from now on."""
        self._slot = slot
        vars(self).pop("_object", None)

    def __getstate__(self) -> dict[str, Any]:
        attributes = {name: value for name, value in vars(self).items() if name not in views.LINKS}
        # A view takes its origin's, so that no write in a worker misses the file.
        if (keeper := views.origin(self)._keeper) is not None:
            attributes["_keeper"] = keeper
        return with_arguments(self, attributes, take_arguments(self, attributes))

    def _index(self, index: Index, batch_size: Size, names: Names) -> Self:
        result = self._like({}, batch_size, names, self._device)
        if not is_view(index):
            return result
        return views.link(result, self, lambda source: source._index(index, batch_size, names))

    def _cut(self, cut: Any, indices: list[Any], sizes: list[Size], names: Names) -> list[Self]:
        return [self._index(index, size, names) for index, size in zip(indices, sizes)]

    def _reshape(self, function: Function, batch_size: Size, names: Names) -> Self:
        result = self._like({}, batch_size, names, self._device)
        if is_dynamo_compiling() or min((*self._batch_size, *batch_size), default=1) < 1:
            return result
        before = torch.empty(self._batch_size, dtype=torch.uint8, device="cpu")
        if not same_storage(function(before), before):
            return result
        return views.link(result, self, lambda source: source._reshape(function, batch_size, names))

    def _resized(self, batch_size: Size, names: Names) -> Self:
        """The entry for a tensordict that takes another batch size. A longer one gives a view."""
        result, ndim = self._like({}, batch_size, names, self._device), len(self._batch_size)
        if batch_size[:ndim] != self._batch_size:
            return result
        has_rows = bool(views.origin(self)._batch_size)
        return views.link(result, self, lengthened.Lengthen(batch_size[ndim:], has_rows))

    def _may_refuse(self) -> bool:
        origin = views.origin(self)
        is_held = origin._keeper is not None or origin._slot is not None
        # A view that was lengthened refuses several values for one row of its source.
        is_lengthened = len(self._batch_size) > len(origin._batch_size)
        return (
            is_held
            or is_lengthened
            or origin._backing is not None
            or type(origin) is not NonTensorData
        )

    def _overwritten(self, index: Index, new: Any) -> None:
        if self._source is not None and lengthened.write_to_source(self, index, new):
            return
        origin = views.origin(self)
        if origin is not self and origin._keeper is not None:
            origin._keeper.check()
        if not origin._batch_size:  # Every position shows the one element, and the last write wins.
            if not torch.empty((), device="cpu").expand(self._batch_size)[index].numel():
                return
            index, (*_, (new,)) = (), new._parts()
        if isinstance(origin._keeper, Seal):
            return origin._keeper.check_same(origin._object, new)
        is_single = isinstance(new, NonTensorDataBase)
        if is_single and selects_all(index) and views.covers_origin(self):
            views.store_everywhere(origin, new._object)
        elif is_single and same_value(origin._object, new._object):
            return
        else:
            is_shared = origin._slot is not None
            if (is_shared or origin._backing == "memmap") and origin._locked:
                raise RuntimeError(
                    "This non-tensor entry was shared as one value for all its rows, so they "
                    "cannot come to differ. Call maybe_to_stack() on it before sharing."
                )
            views.split_rows(origin)
            self._overwritten(index, new)
        if origin is not self and origin._keeper is not None:
            origin._keeper(origin, ())

    def _rows(self, dim: int = 0) -> Any:
        """A stack along `dim`, in which each row has this object."""
        size, names = self._batch_size, self._names
        row = self._object, without_dims(size, [dim]), without_names(names, [dim]), self._device
        blank, *rows = [NonTensorData._new(*row) for _ in range(size[dim] + 1)]
        return builtin.NonTensorStack._of(rows, dim, names[dim] if names else None, blank)

    def _stacked_view(self, dims: list[int]) -> Any:
        """A view with one level of stacks for each of `dims`. A write to a row shows here."""
        stack = self._rows(dims[0])
        for number, row in enumerate(stack.tensordicts):
            views.link(row, self, itemgetter((ALL,) * dims[0] + (number,)))
        if dims[1:]:
            stack.tensordicts = [row._stacked_view(dims[1:]) for row in stack.tensordicts]
        return stack

    @property
    def data(self) -> Any:
        """The object."""
        return self._object

    @data.setter
    def data(self, data: Any) -> None:
        self._check_unlocked()
        self._store(data)
        views.unlink(self)

    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        """Return the value at a key, or a default. The one key is `data`."""
        return self._object if key == "data" else super().get(key, *args, **kwargs)

    def set(self, key: Any, item: Any, inplace: bool = False, **options: Any) -> Self:
        """Store a value under a key. The one key is `data`."""
        check_options(TensorDictBase.set, options)
        if key != "data":
            self._put(key, item)
        self.data = item
        return self

    def tolist(self, **options: Any) -> Any:
        """Return nested lists with the object at each position."""
        check_options(TensorDictBase.tolist, options)
        return _repeated(self._object, self._batch_size)

    def maybe_to_stack(self) -> Self | builtin.NonTensorStack:
        """Return a stack in which each batch element can have a value of its own."""
        return self._rows().maybe_to_stack() if self._batch_size else self

    @classmethod
    def from_tensordict(
        cls, tensordict: Any, non_tensordict: dict[str, Any] | None = None, safe: bool | None = None
    ) -> Self:
        """Build an instance with the batch size, names and device of a tensordict."""
        if safe is not None:
            deprecated("The argument safe")
        if not isinstance(tensordict, Node):
            raise RuntimeError(f"Expected a tensordict, not a {type(tensordict).__name__}.")
        values = {key: read_entry(tensordict, (key,)) for key in tensordict._keys()}
        values = {"data": None} | values | (non_tensordict or {})
        if unknown := values.keys() - cls.__dataclass_fields__.keys():
            raise ValueError(f"{cls.__name__} has no field {min(unknown)!r}.")
        size, device, names = tensordict._batch_size, tensordict._device, tensordict._names
        return cls(**values, batch_size=size, device=device, names=names)

    @classmethod
    def fields(cls) -> tuple[dataclasses.Field[Any], ...]:
        """Return the fields of the class."""
        deprecated("fields()", "Use dataclasses.fields(cls).")
        return dataclasses.fields(cls)  # type: ignore[arg-type]

    def extend(self, tensordict: Any) -> None:
        """Refuse to grow, since only a stack can."""
        deprecated("extend()", "Use torch.cat().")
        raise AttributeError(f"A {type(self).__name__} cannot grow. Call maybe_to_stack() first.")


class NonTensorData(NonTensorDataBase):
    """An entry that gives each batch element the same Python object."""

    def _lone_element(self, row: Any) -> Any:
        is_alone = self._source is None and self._keeper is None and self._slot is None
        return self if is_alone and row is None and not (self._views or self._batch_size) else None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the object."""
        return self._object(*args, **kwargs)


class MetaData(NonTensorDataBase):
    """An entry that holds one Python object for the batch as a whole."""

    _expected: ClassVar[Any] = object

    __call__ = NonTensorData.__call__

    def __class_getitem__(cls, expected: Any) -> type[MetaData]:
        return _typed(expected)

    def _store(self, data: Any) -> None:
        if not _is_instance(data, self._expected):
            raise TypeError(
                f"Expected data of type {_name(self._expected)}, got {type(data).__name__}"
            )
        super()._store(data)

    def __reduce_ex__(self, protocol: Any) -> Any:
        if vars(type(self)).get("_expected", object) is object:
            return super().__reduce_ex__(protocol)
        # pickle cannot find a class such as `MetaData[str]` by its name.
        return MetaData, (None,), self.__getstate__()


@functools.cache
def _typed(expected: Any) -> type[MetaData]:
    return type(f"MetaData[{_name(expected)}]", (MetaData,), {"_expected": expected})


def _name(hint: Any) -> str:
    return hint.__name__ if isinstance(hint, type) else str(hint)


def _is_instance(data: Any, hint: Any) -> bool:
    origin = typing.get_origin(hint)
    if origin in (typing.Union, types.UnionType):
        return any(_is_instance(data, option) for option in typing.get_args(hint))
    return hint is Any or isinstance(data, origin or hint)


def _repeated(item: Any, sizes: Sequence[int]) -> Any:
    if not sizes:
        return item
    return [_repeated(item, sizes[1:]) for _ in range(sizes[0])]
