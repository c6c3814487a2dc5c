"""Operations that put the same elements in another order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Size, Tensor

from ..._core.builtin import T
from ..._core.dims import resolve_dim
from ..._core.edit import replace_contents
from ..._core.errors import IndexValueError
from ..._core.leaves import is_stack
from ..._core.roles import roles_kept
from .arguments import as_integers, integers
from .legacy import live_in_legacy_mode
from .results import Function, check_replaceable, dense_where_alike, inherit_lock, undone_by

Dims = int | Sequence[int]


@live_in_legacy_mode
def permute(self: T, *order: Any, dims: Sequence[int] | None = None) -> T:
    """Return a tensordict with the batch dimensions in another order."""
    ndim = len(self._batch_size)
    given = integers("permute", order, dims)
    resolved = [resolve_dim(dim, ndim, IndexValueError) for dim in given]
    if sorted(resolved) != list(range(ndim)):
        raise ValueError(f"{list(given)} does not name each of {ndim} batch dimensions once.")
    return _permuted(self, resolved, lambda x: x.permute(*resolved, *range(ndim, x.ndim)))


def _permuted(self: Any, order: list[int], function: Function) -> Any:
    if order == sorted(order):
        return undone_by(self, self, "permute", order)
    old, names = self._batch_size, self._names
    if is_stack(self) and self.tensordicts:
        result = self._permuted(order)
    else:
        size = Size([old[dim] for dim in order])
        result = self._reshape(function, size, names and tuple([names[dim] for dim in order]))
    inherit_lock(self, result, is_view=True)
    return undone_by(self, result, "movedim", range(len(order)), order)


@live_in_legacy_mode
def transpose(self: T, dim0: int, dim1: int) -> T:
    """Return a tensordict with two batch dimensions exchanged."""
    ndim = len(self._batch_size)
    first, second = (
        resolve_dim(dim0, ndim, IndexValueError),
        resolve_dim(dim1, ndim, IndexValueError),
    )
    order = list(range(ndim))
    order[first], order[second] = second, first
    return _permuted(self, order, lambda leaf: leaf.transpose(first, second))


def swapaxes(self: T, axis0: int, axis1: int) -> T:
    """Return a tensordict with two batch dimensions exchanged."""
    return self.transpose(axis0, axis1)


def movedim(self: T, source: Dims, destination: Dims) -> T:
    """Return a tensordict with some batch dimensions moved to other places."""
    sources, places = _distinct(self, source), _distinct(self, destination)
    if len(sources) != len(places):
        raise ValueError(f"There are {len(sources)} sources and {len(places)} destinations.")
    order = [dim for dim in range(len(self._batch_size)) if dim not in sources]
    for place, dim in sorted(zip(places, sources)):
        order.insert(place, dim)
    return self.permute(order)


def _distinct(self: T, dims: Dims) -> list[int]:
    resolved = [resolve_dim(dim, len(self._batch_size)) for dim in as_integers(dims)]
    if len(set(resolved)) < len(resolved):
        raise RuntimeError(f"A dimension appears more than once in {dims}.")
    return resolved


def flip(self: T, dims: Dims) -> T:
    """Return a tensordict with some batch dimensions reversed."""
    axes = _distinct(self, dims)
    result = self._reshape(lambda leaf: leaf.flip(axes), self._batch_size, self._names)
    return undone_by(self, inherit_lock(self, dense_where_alike(result)), "flip", axes)


def fliplr(self: T) -> T:
    """Return a tensordict with the second batch dimension reversed."""
    _require_dims(self, "fliplr", 2)
    return self.flip(1)


def flipud(self: T) -> T:
    """Return a tensordict with the first batch dimension reversed."""
    _require_dims(self, "flipud", 1)
    return self.flip(0)


def _require_dims(self: T, method: str, ndim: int) -> None:
    if len(self._batch_size) < ndim:
        raise RuntimeError(
            f"{method} needs {ndim} or more batch dimensions, and the batch size is "
            f"{list(self._batch_size)}."
        )


def roll(self: T, shifts: Dims, dims: Dims | None = None, *, inplace: bool = False) -> T:
    """Return a tensordict with the elements shifted in a circle along batch dimensions."""
    size, steps = self._batch_size, as_integers(shifts)
    axes = [] if dims is None else [resolve_dim(dim, len(size)) for dim in as_integers(dims)]
    if len(steps) != (len(axes) or 1):
        raise RuntimeError(f"roll needs one shift for each dimension: {shifts} and {dims}.")

    def rolled(leaf: Tensor) -> Tensor:
        if axes:
            return leaf.roll(steps, axes)
        flat = leaf.reshape((size.numel(), *leaf.shape[len(size) :]))
        return flat.roll(steps, 0).reshape(leaf.shape)

    if inplace:
        check_replaceable(self, allow_lazy=True)
    result = self._reshape(rolled, size, self._names)
    if inplace:
        with roles_kept(self):
            replace_contents(self, result)
    result = self if inplace else inherit_lock(self, dense_where_alike(result))
    return undone_by(self, result, "roll", [-step for step in steps], dims)


def rot90(self: T, k: int = 1, dims: Sequence[int] = (0, 1)) -> T:
    """Return a tensordict turned by quarter turns in the plane of two batch dimensions."""
    _require_dims(self, "rot90", 2)
    plane = _distinct(self, dims)
    if len(plane) != 2:
        raise RuntimeError(f"rot90 needs two dimensions, and got {dims}.")
    old, names = self._batch_size, self._names
    order = list(range(len(old)))
    if k % 2:
        order[plane[0]], order[plane[1]] = plane[1], plane[0]
    result = self._reshape(
        lambda leaf: leaf.rot90(k, plane),
        Size([old[dim] for dim in order]),
        names and tuple([names[dim] for dim in order]),
    )
    return undone_by(self, inherit_lock(self, dense_where_alike(result)), "rot90", -k, plane)
