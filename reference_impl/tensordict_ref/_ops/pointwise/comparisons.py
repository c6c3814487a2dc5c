"""`==`, `<` and the other operators that give a tensordict of booleans."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Number
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.keys import Path
from ..._core.leaves import is_non_tensor
from ..._core.methods import S, named
from ..._core.node import Node
from ..._core.operands import Pairs, broadcast, columns_if_alike, from_array, key_mismatch
from ..._core.trees import nodes_of, with_leaves
from .families import KERNELS
from .kernels import Kernel
from .objects import as_numbers, combine_objects, equal_objects


def comparison(name: str, sign: str) -> Callable[[S, Any], S]:
    KERNELS[name] = Kernel(f"__{name}__", getattr(operator, f"__{name}__"))

    def method(self: S, other: Any) -> S:
        return _compare(self, name, sign, other)

    return named(method, f"__{name}__", f"Return `self {sign} other`, leaf by leaf.")


def _compare(td: Any, name: str, sign: str, other: Any) -> Any:
    is_equality = name in ("eq", "ne")
    if not isinstance(other, (Node, Tensor, Number, np.bool_)):
        if isinstance(other, Mapping):
            other = builtin.TensorDict(dict(other), td._batch_size)
        elif not isinstance(other := from_array(other, td), Tensor):
            if is_equality:
                return name == "ne"
            raise TypeError(
                f"`{sign}` takes a tensordict, a dict, a tensor, an array of numbers or a "
                f"number, not {type(other).__name__}."
            )
    if columns := columns_if_alike(td, [other]):
        result = with_leaves(td, KERNELS[name].run(columns, {}))
    else:
        left, (right,) = broadcast(td, [other])
        pairs = (_EqualityPairs if is_equality else Pairs)(left, [right], same_keys=True)
        result = with_leaves(left, KERNELS[name].run(pairs.columns, {}))
        if is_equality and pairs.has_objects and isinstance(right, Node):
            combine_objects(result, right, partial(_compare_objects, name == "eq"))
    if is_equality and isinstance(other, Node) and not (columns and td is td._unwrapped()):
        _ignore_uncompared_fields(result, name == "eq")
    if result._names and not (isinstance(other, Tensor) and other.ndim):
        result.names = None
    return result


def _compare_objects(if_equal: bool, path: Path, mine: Any, theirs: Any) -> Tensor | None:
    if isinstance(mine, Tensor):
        return None  # `_EqualityPairs` has seen to it.
    if is_non_tensor(mine) and isinstance(theirs, Tensor):
        equal = theirs == as_numbers(mine, theirs)
    elif is_non_tensor(mine) and is_non_tensor(theirs):
        equal = equal_objects(mine, theirs)
    else:
        raise key_mismatch(path, "the first" if is_non_tensor(mine) else "the second")
    return equal if if_equal else ~equal


class _EqualityPairs(Pairs):
    def _in_place_of(self, other: Any, leaf: Tensor, path: Path) -> Tensor:
        if is_non_tensor(other):
            return as_numbers(other, leaf)
        return super()._in_place_of(other, leaf, path)


def _ignore_uncompared_fields(result: Node, answer: bool) -> None:
    """Give `answer` throughout for each field that is declared with `compare=False`."""
    for node in nodes_of(result):
        for name in getattr(type(node), "_uncompared", ()):
            for (part,) in node._parts():
                value = part._get(name)
                if isinstance(value, Tensor):
                    part._put(name, torch.full_like(value, answer))
                elif value is not None:
                    part._put(name, value._map(lambda leaf: torch.full_like(leaf, answer)))
