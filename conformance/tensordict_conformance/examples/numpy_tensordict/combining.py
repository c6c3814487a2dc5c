"""Joining tensordicts along a batch dimension."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .arithmetic import promoted
from .tree import Size, Tree

T = TypeVar("T", bound=Tree)


def stack(input: Sequence[T], dim: int = 0) -> T:
    first, *others = input
    dim = first._dim(dim, extra=1)
    if any(other.shape != first.shape for other in others):
        raise RuntimeError(f"the batch sizes differ: {[td.shape for td in input]}")
    try:
        return _joined(first.xp.stack, input, dim, (len(input), *first.shape[dim:]))
    except KeyError as error:
        raise RuntimeError(*error.args) from None


def cat(input: Sequence[T], dim: int = 0) -> T:
    first = input[0]
    dim = first._dim(dim, IndexError if dim < 0 else RuntimeError)
    length = sum(td.shape[dim] for td in input)
    return _joined(first.xp.concatenate, input, dim, (length, *first.shape[dim + 1 :]))


def _joined(join: Callable[..., Any], parts: Sequence[T], dim: int, from_dim: Size) -> T:
    def joined(*leaves: Any) -> Any:
        try:
            return join(promoted(*leaves), dim)
        except (ValueError, TypeError):  # JAX raises the second.
            problem = "The shapes of the tensors to stack is incompatible"  # The spec's words.
            raise ValueError(f"{problem}: {[leaf.shape for leaf in leaves]}") from None

    return parts[0]._map(joined, parts[0].shape[:dim] + from_dim, *parts[1:])


class Combining(Tree):
    stack = staticmethod(stack)
    cat = staticmethod(cat)
