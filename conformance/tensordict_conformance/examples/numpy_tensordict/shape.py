"""Shape operations. Each changes the batch dimensions of every leaf, and keeps the others."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from .tree import Size, Tree, size_of


class Shape(Tree):
    def _moved(self, move: Callable[[Any], Any]) -> Self:
        """`move` of each leaf. An array of the batch's own shape shows the new batch size."""
        try:
            size = move(np.broadcast_to(False, self.shape)).shape
        except (ValueError, TypeError) as error:  # JAX raises the second.
            raise RuntimeError(f"for the batch size {self.shape}: {error}") from None
        return self._map(move, size)._locked_like(self)

    def _reshaped(self, size: Size) -> Self:
        return self._moved(lambda leaf: leaf.reshape(size + leaf.shape[self.ndim :]))

    def reshape(self, *shape: Any) -> Self:
        size = _resolved(_sizes(shape), math.prod(self.shape))
        return self if size == self.shape else self._reshaped(size)

    def flatten(self, start_dim: int | None = None, end_dim: int | None = None) -> Self:
        if not self.shape:
            return self._reshaped((1,))
        end_dim = -1 if end_dim is None else end_dim
        start = self._dim(start_dim or 0)
        end = self._dim(end_dim, ValueError if end_dim < 0 else IndexError) + 1
        if end <= start:
            raise ValueError("end_dim comes before start_dim")
        merged = math.prod(self.shape[start:end])
        return self._reshaped((*self.shape[:start], merged, *self.shape[end:]))

    def unflatten(self, dim: int, unflattened_size: Sequence[int]) -> Self:
        dim = self._dim(dim)
        sizes = _resolved(size_of(unflattened_size), self.shape[dim])
        return self._reshaped(self.shape[:dim] + sizes + self.shape[dim + 1 :])

    def unsqueeze(self, dim: int) -> Self:
        dim = self._dim(dim, RuntimeError, extra=1)
        return self._reshaped((*self.shape[:dim], 1, *self.shape[dim:]))

    def squeeze(self, dim: int | None = None) -> Self:
        dims = range(self.ndim) if dim is None else [self._dim(dim)]
        return self.reshape([n for d, n in enumerate(self.shape) if n != 1 or d not in dims])

    def permute(self, *order: Any, dims: Sequence[int] | None = None) -> Self:
        axes = [self._dim(dim, ValueError) for dim in _sizes(order if dims is None else dims)]
        if sorted(axes) != list(range(self.ndim)):
            raise ValueError(f"{axes} does not name each batch dimension once")
        return self._moved(lambda leaf: leaf.transpose(*axes, *range(self.ndim, leaf.ndim)))

    def transpose(self, dim0: int, dim1: int) -> Self:
        dims = self._dim(dim0, ValueError), self._dim(dim1, ValueError)
        return self._moved(lambda leaf: leaf.swapaxes(*dims))

    def expand(self, *sizes: Any, size: Sequence[int] | None = None) -> Self:
        new = _sizes(sizes if size is None else size)
        old = (-1,) * (len(new) - self.ndim) + self.shape
        full = tuple(kept if wanted == -1 else wanted for kept, wanted in zip(old, new))
        return self._moved(lambda leaf: self.xp.broadcast_to(leaf, full + leaf.shape[self.ndim :]))

    def unbind(self, dim: int) -> tuple[Self, ...]:
        dim = self._dim(dim)
        size = self.shape[:dim] + self.shape[dim + 1 :]
        return tuple(self._map(_taker(dim, row), size) for row in range(self.shape[dim]))

    def split(self, split_size: int | Sequence[int], dim: int = 0) -> tuple[Self, ...]:
        length, sizes = self.shape[dim := self._dim(dim)], size_of(split_size)
        if np.ndim(split_size) == 0:
            if sizes[0] < 1 and length:
                raise ValueError("split_size must be positive")
            sizes *= math.ceil(length / sizes[0]) if length else 1
        elif sum(sizes) != length:
            raise RuntimeError(f"the sizes {sizes} do not add up to {length}")
        ends = itertools.pairwise([0, *itertools.accumulate(sizes)])
        return tuple(self._moved(_taker(dim, slice(*pair))) for pair in ends)

    def chunk(self, chunks: int, dim: int = 0) -> tuple[Self, ...]:
        if chunks < 1:
            raise ValueError("chunks must be positive")
        length = self.shape[self._dim(dim)]
        return self.split(math.ceil(length / chunks) if length else [0] * chunks, dim)


def _sizes(arguments: Sequence[Any]) -> Size:
    """Sizes come as separate integers, or as one sequence."""
    return size_of(arguments[0] if len(arguments) == 1 else arguments)


def _resolved(sizes: Size, total: int) -> Size:
    """The sizes with a number in place of -1."""
    try:
        return np.broadcast_to(False, total).reshape(sizes).shape
    except ValueError as error:
        raise RuntimeError(str(error)) from None


def _taker(dim: int, part: int | slice) -> Callable[[Any], Any]:
    return lambda leaf: leaf[(slice(None),) * dim + (part, ...)]
