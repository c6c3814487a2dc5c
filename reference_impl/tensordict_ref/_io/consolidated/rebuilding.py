"""From metadata and a storage back to a tensordict. The metadata is not trusted."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.dims import Names, as_names
from ..._core.errors import ValueRuntimeError
from ..._core.leaves import is_tensorclass
from ..._core.values import MAX_DEPTH
from ..classes import find_class
from ..files import parse_dtype
from .block import File, bind
from .layout import WORD, Viewer, jagged_from, start_after
from .metadata import BUILT_IN, UNBATCHED, Metadata, children, is_record, unescaped


class Damaged(ValueRuntimeError):
    """Metadata that is malformed, or that contradicts itself or the storage."""


class UnknownClass(RuntimeError):
    """Metadata that names a class which this process has not defined."""


def rebuild(metadata: Metadata, storage: Tensor, file: File | None = None) -> Any:
    """An unlocked, consolidated tensordict whose leaves are views of `storage`."""
    reader = _Reader(storage)
    try:
        node, _ = reader.node(metadata, ())
        reader.check_coverage()
    except (Damaged, UnknownClass):
        raise
    except (LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise Damaged(f"the metadata is malformed at {reader.path}: {error!r}") from error
    return bind(node, storage, file)


def _require(condition: Any, fault: str) -> None:
    if not condition:
        raise Damaged(fault)


def checked_shape(shape: Any) -> Size:
    valid = all(type(size) is int and 0 <= size < 2**63 for size in shape)
    _require(valid and isinstance(shape, (list, tuple)), f"{shape!r} is not a shape")
    return Size(shape)


def checked_dtype(name: Any) -> torch.dtype:
    dtype = parse_dtype(name)
    _require("qint" not in name and "quint" not in name, f"{name} needs a scale")
    return dtype


def find_record(name: str) -> Any:
    """The tensorclass or typed tensordict with that `type_name`. Nothing is imported."""
    cls = find_class(name)
    if cls is None or not is_record(cls):
        raise UnknownClass(f"{name} is not defined here, so import its module first")
    return cls


def wrapped(cls: Any, node: Any) -> Any:
    """`node` as an instance of `cls`. No `__post_init__` runs, since it has run on these values."""
    if is_tensorclass(cls):
        cls._check_fields(node._keys())
        return cls._around(node, False)
    return cls._adopt(node)


class _Reader:
    def __init__(self, storage: Tensor) -> None:
        self._storage = storage
        self._view = Viewer(storage)
        self._spans: list[tuple[int, int, torch.dtype]] = []
        self.path: tuple[str, ...] = ()

    def node(self, metadata: Metadata, path: tuple[str, ...]) -> tuple[Any, int]:
        """The node, and the offset of its first leaf, or -1 if it has none."""
        _require(len(path) <= 2 * MAX_DEPTH, f"it nests more than {2 * MAX_DEPTH} levels deep")
        found = [(unescaped(n, True), *self.node(m, (*path, n))) for n, m in children(metadata)]
        self.path = path
        cls, layout = metadata["cls"], metadata["cls_metadata"]
        is_stack = "stack_dim" in layout
        found += [(key, self._object(*entry), -1) for key, entry in metadata["non_tensors"].items()]
        found += self._leaves(metadata["leaves"])
        # The order of the storage is the order of the keys.
        entries = {key: value for key, value, _ in sorted(found, key=lambda item: item[2])}
        _require(len(entries) == len(found), f"a key is there twice at {path}")
        node = self._stack(entries, layout, cls) if is_stack else self._dense(entries, layout)
        if isinstance(cls, type):
            node = wrapped(cls, node) if is_record(cls) else node
        elif cls in BUILT_IN:
            _require(is_stack == (cls != BUILT_IN[0]), f"the layout at {path} is not a {cls}'s")
        else:
            node = wrapped(find_record(cls), node)
        return node, min((start for _, _, start in found if start >= 0), default=-1)

    def _device(self, name: str | None) -> torch.device | None:
        return None if name is None else self._storage.device

    def _layout(self, layout: Metadata) -> tuple[Size, Names, torch.device | None]:
        size, names = checked_shape(layout["batch_size"]), layout["names"]
        given = [name for name in names or () if name is not None]
        valid = all(isinstance(name, str) for name in given) and len(set(given)) == len(given)
        _require(valid and (names is None or len(names) == len(size)), f"bad names {names!r}")
        return size, as_names(names), self._device(layout["device"])

    def _object(self, data: Any, batch_size: Any, device: Any = None, cls: str = "") -> Any:
        kind = builtin.MetaData if cls == "MetaData" else builtin.NonTensorData
        return kind._new(data, checked_shape(batch_size), None, self._device(device))

    def _dense(self, entries: dict[str, Any], layout: Metadata) -> Any:
        size, names, device = self._layout(layout)
        for key, value in entries.items():
            if isinstance(value, builtin.UnbatchedTensor):
                value.batch_size = size
                continue
            shape = value.shape if isinstance(value, Tensor) else value._batch_size
            fits = len(shape) >= len(size) and all(a in (b, -1) for a, b in zip(shape, size))
            _require(fits, f"{(*self.path, key)} does not start with the batch size {list(size)}")
            if names and isinstance(value, builtin.NonTensorDataBase):
                value._names = names + (None,) * (len(shape) - len(size))
        return builtin.TensorDict._new(entries, size, names, device)

    def _stack(self, entries: dict[str, Any], layout: Metadata, cls: Any) -> Any:
        members = [entries[str(number)] for number in range(len(entries))]
        of_objects = cls == BUILT_IN[2]
        blank = None
        if not members:
            shape = self._layout(layout["blank"]) if "blank" in layout else (Size(), None, None)
            cell: Any = builtin.NonTensorData if of_objects else builtin.TensorDict
            blank = cell._new(None if of_objects else {}, *shape)
        dim, name = layout["stack_dim"], layout["stack_dim_name"]
        ndims = {len(member._batch_size) for member in members or [blank]}
        valid = len(ndims) == 1 and type(dim) is int and 0 <= dim <= ndims.pop()
        valid = valid and all(member._is_non_tensor == of_objects for member in members)
        _require(
            valid and isinstance(name, str | None), f"the members at {self.path} form no stack"
        )
        stack = builtin.NonTensorStack if of_objects else builtin.LazyStackedTensorDict
        return stack._of(members, dim, name, blank)

    def _leaves(self, leaves: dict[str, Any]) -> list[tuple[str, Tensor, int]]:
        views = {name: self._piece(name, *place[:5]) for name, place in leaves.items()}
        found = []
        for name, place in leaves.items():
            if name.startswith("<NJT_VALUES>"):
                key = name.removeprefix("<NJT_VALUES>")
                lengths = [views.pop(n) for n in [f"<NJT_LENGTHS>{key}"] if n in views]
                pieces = [views.pop(name), *lengths, views.pop(f"<NJT_OFFSETS>{key}")]
                (dim,) = leaves[f"<NJT_OFFSETS>{key}"][5:] or [1]
                _require(type(dim) is int and 1 <= dim <= pieces[0].ndim, f"{key} has no dim {dim}")
                found.append((key, jagged_from(pieces, dim), place[2]))
            elif not name.startswith("<NJT_"):
                view = views.pop(name)
                leaf = builtin.UnbatchedTensor(view) if UNBATCHED in place[5:] else view
                found.append((unescaped(name, False), leaf, place[2]))
        _require(not views, f"{sorted(views)} are pieces of no jagged tensor")
        return found

    def _piece(self, key: str, name: str, shape: Any, start: int, stop: int, pad: int) -> Tensor:
        dtype, shape = checked_dtype(name), checked_shape(shape)
        size = math.prod(shape) * dtype.itemsize
        if not (0 <= pad < 2 * WORD and 0 <= start == stop - pad - size) or start % dtype.itemsize:
            raise Damaged(f"bytes {start} to {stop} do not hold the shape of {(*self.path, key)}")
        if stop > len(self._storage):
            raise Damaged(f"{(*self.path, key)} ends at byte {stop} of {len(self._storage)}")
        self._spans.append((start, stop, dtype))
        return self._view(dtype, shape, start)

    def check_coverage(self) -> None:
        end = 0
        for start, stop, dtype in sorted(set(self._spans), key=lambda span: span[:2]):
            follows = end <= start <= start_after(end, dtype) or start == stop <= end
            _require(follows, f"the leaves overlap or leave a gap at byte {end}")
            end = max(end, stop)
        size = len(self._storage)
        _require(end == size, f"the leaves take {end} bytes, and the storage has {size}")
