"""`==`, `<` and the other operators that give a tensordict of booleans."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from numbers import Number
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import builtin
from ..._core.keys import Path
from ..._core.methods import named
from ..._core.node import Node
from ..._core.operands import Pairs, broadcast, columns_if_alike, from_array, key_mismatch
from ..._core.trees import nodes_of, with_leaves
from .families import KERNELS
from .kernels import Kernel
from .objects import as_numbers, combine_objects, equal_objects, is_object


class _EqualityPairs(Pairs):
    def _in_place_of(self, other: Any, leaf: Tensor, path: Path) -> Tensor:
        if is_object(other):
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


def comparison(name: str, sign: str) -> Callable[[Any, Any], Any]:
    KERNELS[name] = Kernel(f"__{name}__", getattr(operator, f"__{name}__"))
    is_equality = name in ("eq", "ne")

    def settle(path: Path, mine: Any, theirs: Any) -> Tensor | None:
        if isinstance(mine, Tensor):
            return None
        if is_object(mine) and isinstance(theirs, Tensor):
            equal = theirs == as_numbers(mine, theirs)
        elif is_object(mine) and is_object(theirs):
            equal = equal_objects(mine, theirs)
        else:
            raise key_mismatch(path, "the first" if is_object(mine) else "the second")
        return equal if name == "eq" else ~equal

    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, (Node, Tensor, Number, np.bool_)):
            if isinstance(other, Mapping):
                other = builtin.TensorDict(dict(other), self._batch_size)
            elif not isinstance(other := from_array(other, self), Tensor):
                if is_equality:
                    return name == "ne"
                raise TypeError(
                    f"`{sign}` takes a tensordict, a dict, a tensor, an array of numbers or a "
                    f"number, not {type(other).__name__}."
                )
        if columns := columns_if_alike(self, [other]):
            result = with_leaves(self, KERNELS[name].run(columns, {}))
        else:
            td, (operand,) = broadcast(self, [other])
            pairs = (_EqualityPairs if is_equality else Pairs)(td, [operand], same_keys=True)
            result = with_leaves(td, KERNELS[name].run(pairs.columns, {}))
            if is_equality and pairs.has_objects and isinstance(operand, Node):
                combine_objects(result, operand, settle)
        if is_equality and isinstance(other, Node) and not (columns and self is self._unwrapped()):
            _ignore_uncompared_fields(result, name == "eq")
        if result._names and not (isinstance(other, Tensor) and other.ndim):
            result.names = None
        return result

    return named(method, f"__{name}__", f"Return `self {sign} other`, leaf by leaf.")
