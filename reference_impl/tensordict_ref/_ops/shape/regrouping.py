"""Operations that keep the elements in row-major order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Size, Tensor

from ..._core.blocks import on_exit, write_back
from ..._core.builtin import T
from ..._core.dims import as_names, as_size, resolve_dim, with_dim
from ..._core.errors import IndexRuntimeError, IndexValueError
from ..._core.leaves import is_branch, is_stack
from ..._core.node import Node
from ..._core.stacks import stack_lazily
from ..._core.values import admit
from .arguments import as_integers, integers
from .legacy import live_in_legacy_mode
from .results import Function, inherit_lock, reshaped, undone_by, with_object_rows


def reshape(self: T, *shape: Any, size: Sequence[int] | None = None, inplace: bool = False) -> T:
    """Return a tensordict with the same elements under another batch size."""
    old = self._batch_size
    new, ndim = _inferred(integers("reshape", shape, size), old.numel()), len(old)
    if new == old:
        return self
    return reshaped(self, _resizer("reshape", new, ndim), new, None, inplace)


def _resizer(method: str, new: Size, ndim: int) -> Function:
    """What has `method` give a leaf the sizes `new` in place of its first `ndim`."""
    if not new:
        return lambda leaf: getattr(leaf, method)(leaf.shape[ndim:])
    # Plain tuples are sliced and added faster, and torch reads separate sizes faster.
    front = tuple(new)
    return lambda leaf: getattr(leaf, method)(*front + tuple(leaf.shape)[ndim:])


@live_in_legacy_mode
def view(
    self: T,
    *shape: Any,
    size: Sequence[int] | None = None,
    batch_size: Sequence[int] | None = None,
) -> T:
    """Return a tensordict that shows the same memory under another batch size or dtype."""
    if len(shape) == 1 and isinstance(shape[0], torch.dtype):
        return on_exit(_view_dtype(self, shape[0], batch_size), self, _restore_dtypes)
    old = self._batch_size
    new, ndim = _inferred(integers("view", shape, size), old.numel()), len(old)
    if batch_size is not None and as_size(batch_size) != new:
        raise ValueError(f"batch_size goes with a dtype. This shape already gives {list(new)}.")
    result = self
    if new != old:
        result = self._reshape(_resizer("view", new, ndim), new, None)
        inherit_lock(self, result, is_view=True)
    return undone_by(self, result, "reshape", old)


def _view_dtype(self: T, dtype: torch.dtype, batch_size: Sequence[int] | None) -> T:
    result = self._map(lambda leaf: leaf.view(dtype))
    if batch_size is not None:
        result = _with_batch_size(result, as_size(batch_size))
    for part, key, leaf in result._slots():
        admit(part, key, leaf)
    return result


def flatten(
    self: T, start_dim: int | None = None, end_dim: int | None = None, *, inplace: bool = False
) -> T:
    """Return a tensordict in which a run of batch dimensions is merged into one."""
    old, names = self._batch_size, self._names
    start = resolve_dim(start_dim or 0, len(old) or 1, IndexValueError)
    end = resolve_dim(-1 if end_dim is None else end_dim, len(old) or 1, IndexValueError)
    if end < start:
        raise ValueError(f"flatten: end_dim {end_dim} comes before start_dim {start_dim}.")
    if not old:
        result = reshaped(self, lambda leaf: leaf.unsqueeze(0), Size([1]), None, inplace)
        return undone_by(self, result, "squeeze", 0)
    merged = old[start : end + 1]
    result = reshaped(
        self,
        lambda leaf: leaf.flatten(start, end),
        Size([*old[:start], merged.numel(), *old[end + 1 :]]),
        names and as_names([*names[:start], None, *names[end + 1 :]]),
        inplace,
    )
    return undone_by(self, _still_lazy(self, result, start), "unflatten", start, merged)


def unflatten(self: T, dim: int, unflattened_size: Sequence[int], *, inplace: bool = False) -> T:
    """Return a tensordict in which one batch dimension is split into several."""
    old, names = self._batch_size, self._names
    dim = resolve_dim(dim, len(old))
    sizes = _inferred(as_integers(unflattened_size), old[dim])
    if not sizes:
        raise RuntimeError("unflatten needs at least one size.")
    result = reshaped(
        self,
        lambda leaf: torch.unflatten(leaf, dim, sizes),
        Size([*old[:dim], *sizes, *old[dim + 1 :]]),
        names and (*names[:dim], *[None] * (len(sizes) - 1), *names[dim:]),
        inplace,
    )
    return undone_by(self, _still_lazy(self, result, dim), "flatten", dim, dim + len(sizes) - 1)


@live_in_legacy_mode
def unsqueeze(self: T, dim: int) -> T:
    """Return a tensordict with one more batch dimension, of size 1."""
    old, names = self._batch_size, self._names
    dim = resolve_dim(dim, len(old) + 1, IndexRuntimeError)
    result = self._reshape(
        lambda leaf: leaf.unsqueeze(dim),
        with_dim(old, dim, 1),
        names and (*names[:dim], None, *names[dim:]),
    )
    result = with_object_rows(result, [dim])
    return undone_by(self, inherit_lock(self, result, is_view=True), "squeeze", dim)


@live_in_legacy_mode
def squeeze(self: T, dim: int | None = None) -> T:
    """Return a tensordict without batch dimensions of size 1."""
    old = self._batch_size
    if dim is None:
        ones = [at for at, size in enumerate(old) if size == 1]
        result = _without(self, ones)
        return on_exit(result, result, _refuse_block)
    dim = resolve_dim(dim, len(old))
    return undone_by(self, _without(self, [dim] if old[dim] == 1 else []), "unsqueeze", dim)


def _without(self: T, dims: list[int]) -> T:
    """A view without these dimensions, which have size 1."""
    if not dims:
        return self
    old, names = self._batch_size, self._names
    which = dims[0] if len(dims) == 1 else dims  # A nested tensor takes no list.
    result = self._reshape(
        lambda leaf: leaf.squeeze(which),
        Size([size for dim, size in enumerate(old) if dim not in dims]),
        names and as_names([name for dim, name in enumerate(names) if dim not in dims]),
    )
    return inherit_lock(self, result, is_view=True)


def atleast_1d(self: T) -> T:
    """Return a tensordict with at least one batch dimension."""
    return _atleast(self, 1)


def atleast_2d(self: T) -> T:
    """Return a tensordict with at least two batch dimensions."""
    return _atleast(self, 2)


def atleast_3d(self: T) -> T:
    """Return a tensordict with at least three batch dimensions."""
    return _atleast(self, 3)


def _atleast(self: T, ndim: int) -> T:
    old, names, result = self._batch_size, self._names, self
    missing = ndim - len(old)
    if missing > 0:
        new = (None,) * missing
        result = self._index(new, Size([*[1] * missing, *old]), names and new + names)
        inherit_lock(self, result, is_view=True)
    return undone_by(self, result, "__getitem__", (0,) * missing)


def _still_lazy(source: Any, result: Any, dim: int) -> Any:
    """`result` as a lazy stack if `source` is one: a single member leaves no trace in the shape."""
    if not is_stack(source) or result._has_members() or 0 in result._batch_size:
        return result
    name = result._names[dim] if result._names else None
    return inherit_lock(source, stack_lazily(list(result.unbind(dim)), dim, name))


def _inferred(sizes: tuple[int, ...], count: int) -> Size:
    """`sizes` with a -1 replaced, so that they hold `count` elements."""
    full = sizes
    if sizes.count(-1) == 1 and (known := -math.prod(sizes)) > 0:
        full = tuple([count // known if size == -1 else size for size in sizes])
    if any(size < 0 for size in full) or math.prod(full) != count:
        raise RuntimeError(f"The shape {list(sizes)} is invalid for a batch of {count} elements.")
    return Size(full)


def _with_batch_size(node: Any, batch_size: Size) -> Any:
    """The same leaves in a tree whose branches all have that batch size. It is not checked."""
    entries = {
        key: _with_batch_size(value, batch_size) if is_branch(value) else value
        for key, value in node._items()
    }
    return node._like(entries, batch_size, None, node._device)


def _restore_dtypes(source: Any, result: Any, failed: bool) -> None:
    if not failed:
        write_back(source, _with_dtypes(result, source))


def _with_dtypes(value: Any, model: Any) -> Any:
    if isinstance(value, Tensor):
        return value.view(model.dtype) if isinstance(model, Tensor) else value
    if value._is_non_tensor or not isinstance(model, Node):
        return value
    return {key: _with_dtypes(item, model._get(key)) for key, item in value._items()}


def _refuse_block(source: Any, result: Any, failed: bool) -> None:
    if not failed:
        raise RuntimeError("A `with` block on squeeze() needs a dim, to know what to put back.")
