"""Writing along the batch dimensions."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.edit import write_objects
from ..._core.index import Index, checked_selection, index_for_write, is_view, plain_index
from ..._core.keys import Key, Path, as_key, as_path, try_path
from ..._core.leaves import is_non_tensor
from ..._core.node import NO_DEFAULT, BatchExempt, Node
from ..._core.overlap import any_expanded, unshared
from ..._core.trees import holder_of
from ..._core.values import cloned
from .plan import Plan, convert, fitted
from .reading import warn_past_batch


def __setitem__(self: T, index: Any, value: Any) -> None:
    """Store an entry under its key, or write along the batch dimensions."""
    if self._fast_set(index, value, False):
        return
    if isinstance(index, str) or (isinstance(index, tuple) and try_path(index)):
        self.set(index, value)
        return
    shape = self._batch_size
    if _fills_rows(value, index, shape) and self._fast_copy(value, index):
        return
    plan = Plan(True)
    plain, taken = index_for_write(index, shape)
    if taken > len(shape):
        plan.entries(self, plain, value)
    else:
        size = checked_selection(plain, shape)
        plan.rows(self, plain, size, convert(value, size))
    plan.run()
    if taken > len(shape):
        warn_past_batch(stacklevel=3)


def set_at_(self: T, key: Key, value: Any, index: Any, *, non_blocking: bool = False) -> T:
    """Write a value into part of an existing entry."""
    path = as_path(key)
    if type(index) in (int, slice) and type(value) is Tensor and not non_blocking:
        holder = holder_of(self, path)
        if holder is not None and holder._fast_set_at(path[-1], index, value):
            return self
    plan = Plan(creates=False, non_blocking=non_blocking)
    plan.at_key(self, path, index, value)
    plan.run()
    return self


def update_at_(
    self: T,
    input_dict_or_td: Any = NO_DEFAULT,
    idx: Any = NO_DEFAULT,
    clone: bool = False,
    *,
    non_blocking: bool = False,
    keys_to_update: Sequence[Key] | None = None,
    input_dict: Any = NO_DEFAULT,
    index: Any = NO_DEFAULT,
) -> T:
    """Write each entry of a mapping into part of the existing entry with its key."""
    source = _renamed("input_dict_or_td", input_dict_or_td, "input_dict", input_dict)
    idx = _renamed("idx", idx, "index", index)
    plain = not (clone or non_blocking) and keys_to_update is None
    if plain and _fills_rows(source, idx, self._batch_size) and self._fast_copy(source, idx):
        return self
    if not isinstance(source, (Node, Mapping)):
        raise TypeError(f"update_at_ takes a mapping, and got {type(source).__name__}.")
    if keys_to_update is not None:
        source = _restricted(source, [as_path(key) for key in keys_to_update])
    if clone:
        source = cloned(source if isinstance(source, Node) else dict(source))
    if any(part is Ellipsis for part in (idx if isinstance(idx, tuple) else (idx,))):
        # It stands for batch dimensions, whatever further ones an entry has.
        idx, _ = plain_index(idx, self._batch_size)
    plan = Plan(creates=False, non_blocking=non_blocking)
    if isinstance(source, Node) and (rows := _rows_for(self, source, idx)):
        plan.rows(self, *rows, source)
    else:
        plan.entries(self, idx, source)
    plan.run()
    return self


def _fills_rows(value: Any, index: Any, shape: Size) -> bool:
    """Whether `index` plainly selects rows, and `value` has the batch size of that selection."""
    if not (shape and isinstance(value, Node)):
        return False
    if type(index) is int:
        return -shape[0] <= index < shape[0] and value._batch_size == shape[1:]
    if type(index) is Tensor:
        is_list = index.ndim == 1 and index.dtype is torch.long and index.is_cpu
        return is_list and value._batch_size == index.shape + shape[1:]
    if type(index) is not slice or index.step is not None or shape[0] < 0:
        return False
    if not (isinstance(index.start, int | None) and isinstance(index.stop, int | None)):
        return False
    return value._batch_size == (len(range(shape[0])[index]), *shape[1:])


def _rows_for(self: T, source: Node, index: Any) -> tuple[Index, Any] | None:
    """The index and its selection, if they mean the same for all entries and fit `source`."""
    shape = self._batch_size
    index, taken = index_for_write(index, shape)
    if taken > len(shape):
        return None
    size = checked_selection(index, shape)
    return (index, size) if size == source._batch_size else None


def copy_at_(
    self: T, tensordict: Any, idx: Any, non_blocking: bool = False, *, fast: bool = True
) -> T:
    """Copy the entries of a tensordict into part of the existing entries."""
    if fast is None:
        raise TypeError("copy_at_ takes fast=True or fast=False, and no longer None.")
    if not fast:
        return self.update_at_(tensordict, idx, non_blocking=non_blocking)
    targets: list[Tensor] = []
    values: list[Tensor] = []
    try:
        index, taken = plain_index(idx, self._batch_size)
        if taken > len(self._batch_size) or not is_view(index):
            raise _not_fast("the index is not made of ints and slices within the batch size")
        objects = _pair(self, tensordict, index, targets, values, ())
    except IndexError as error:
        raise _not_fast(str(error)) from None
    if objects and not targets:
        raise _not_fast("the source holds nothing but non-tensor data")
    if any_expanded(targets):
        raise _not_fast("an entry is expanded, so that its rows are one place in memory")
    write_objects(objects)
    for target, value in zip(targets, unshared(values, targets)):
        target.copy_(value, non_blocking=non_blocking)
    return self


def _warn(message: str, category: type[Warning] = FutureWarning, stacklevel: int = 3) -> None:
    warnings.warn(message, category, stacklevel=stacklevel)


def _renamed(name: str, value: Any, old_name: str, old_value: Any) -> Any:
    if (value is NO_DEFAULT) == (old_value is NO_DEFAULT):
        raise TypeError(f"update_at_ needs the argument {name!r}, once.")
    if old_value is NO_DEFAULT:
        return value
    _warn(f"update_at_({old_name}=...) goes in release 0.17: use {name}.", DeprecationWarning, 4)
    return old_value


def _restricted(source: Any, paths: list[Path]) -> dict[Path, Any]:
    """The values of `source` at those of `paths` that it has."""
    wanted = set(paths)
    inner = {path for path in wanted if any(path[:end] in wanted for end in range(1, len(path)))}
    if inner:
        _warn(
            f"keys_to_update lists {as_key(min(inner))!r} and a key above it, so all below that "
            "is written. From release 0.17 on only the deeper key is.",
            stacklevel=4,
        )
    above = {path[:end] for path in wanted for end in range(1, len(path))}
    return dict(_search(source, (), wanted, above))


def _search(
    source: Any, prefix: Path, wanted: set[Path], above: set[Path]
) -> Iterator[tuple[Path, Any]]:
    for key, value in source._items() if isinstance(source, Node) else source.items():
        path = prefix + as_path(key)
        if any(path[: end + 1] in wanted for end in range(len(path))):
            yield path, value
        elif path in above and isinstance(value, (Node, Mapping)):
            yield from _search(value, path, wanted, above)


def _pair(
    node: Any, source: Any, index: Index, targets: list[Tensor], values: list[Tensor], path: Path
) -> list[Any]:
    """List each tensor of `source` and its target. Return the writes of non-tensor data."""
    for side in (node, source):
        if not _is_dense(side):
            raise _not_fast(f"a {type(side).__name__} is no TensorDict")
    objects = []
    bare = index[0] if len(index) == 1 else index
    for key, value in source._items():
        target, where = node._get(key), (*path, key)
        if target is None:
            raise _not_fast(f"there is no entry {as_key(where)!r} to write into")
        if not isinstance(value, Node):
            if isinstance(target, Tensor) and not isinstance(target, BatchExempt):
                target = target[bare]
            if not isinstance(target, Tensor) or target.shape != value.shape:
                raise _not_fast(f"{as_key(where)!r} has another shape than what the index selects")
            targets.append(target)
            values.append(value)
        elif not value._is_non_tensor:
            objects += _pair(target, value, index, targets, values, where)
        elif is_non_tensor(target):
            size = checked_selection(index, target._batch_size)
            objects.append((node, key, index, fitted(value, size, where)))
        else:
            raise _not_fast(f"{as_key(where)!r} takes no non-tensor data")
    return objects


def _is_dense(node: Any) -> bool:
    return type(node) is builtin.TensorDict or (
        isinstance(node, Node)
        and isinstance(node._unwrapped(), builtin.TensorDict)
        and not isinstance(node, builtin.TensorDictParams)
    )


def _not_fast(cause: str) -> RuntimeError:
    return RuntimeError(f"copy_at_ cannot use fast=True, since {cause}. Pass fast=False.")
