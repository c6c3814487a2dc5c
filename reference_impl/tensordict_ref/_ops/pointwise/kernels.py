"""Running a torch function over all the leaves, in place or into a new tensordict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.compiler import is_dynamo_compiling
from torch.nn import Parameter

from ..._core.keys import as_key
from ..._core.node import Node
from ..._core.operands import Pairs, broadcast, columns_if_alike, completed, shared_with
from ..._core.options import FAST_PATHS
from ..._core.overlap import any_expanded, check_writable, unshared
from ..._core.trees import locked_like, with_leaves
from .aliasing import may_overlap, write_together

# With fewer leaves, deciding on a foreach kernel costs as much as the kernel saves. Timed against
# the loop on one CPU thread with 12-element leaves, it breaks even at 8, and gains 1.1-1.5x at 100.
FOREACH_MIN_LEAVES = 8
_CPU = torch.device("cpu")
_PLAIN = {Tensor, Parameter}
# torch has every in-place kernel for these dtypes.
_FLOATS = {torch.float16, torch.bfloat16, torch.float32, torch.float64}
_ARITHMETIC = ("add", "add_", "sub", "sub_", "mul", "mul_", "div", "div_")


class Kernel:
    """A function of one leaf and its operands, with torch's version for lists if there is one."""

    def __init__(self, name: str, one: Callable[..., Tensor] | None = None) -> None:
        self.name = name
        # In a tuple, since torch 2.10's compiler would take it for a method of this class.
        self._one = (one or getattr(Tensor, name),)
        self.many = getattr(torch, f"_foreach_{name}", None)

    @property
    def one(self) -> Callable[..., Tensor]:
        return self._one[0]

    def run(self, columns: list[Any], options: dict[str, Any]) -> Sequence[Tensor]:
        """The result for each leaf. `columns` is as in `Pairs`."""
        leaves, one = columns[0], self._one[0]
        if self.many is not None and len(leaves) >= FOREACH_MIN_LEAVES and _suit_foreach(columns):
            if self.name in _ARITHMETIC:
                columns = [leaves, _as_tensors(columns[1], leaves)]
            return self.many(*columns, **options) or leaves
        lists = [c if isinstance(c, list) else [c] * len(leaves) for c in columns]
        return list(map(partial(one, **options) if options else one, *lists))


def _as_tensors(operand: Any, leaves: list[Tensor]) -> Any:
    """A number as a tensor for each leaf. On the CPU, torch would convert it anew each time."""
    if not FAST_PATHS or is_dynamo_compiling():
        return operand
    if type(operand) not in (int, float) or not abs(operand) < 2**53:
        return operand
    for leaf in leaves:
        is_dense = leaf.layout is torch.strided and not leaf.is_nested
        if not (is_dense and leaf.is_cpu and leaf.dtype is torch.float32):
            return operand
    return [torch.scalar_tensor(operand, dtype=torch.float32, device=_CPU)] * len(leaves)


def _suit_foreach(columns: list[Any]) -> bool:
    # Foreach kernels know neither tensor subclasses (jagged tensors among them) nor vmap. Under
    # autograd they tie all results to one node, so a backward pass through one frees the others.
    if torch._C._are_functorch_transforms_active():
        return False
    recording = torch.is_grad_enabled()
    for column in columns:
        if isinstance(column, list):
            if not _PLAIN.issuperset(map(type, column)):
                return False
            for leaf in column if recording else ():
                if leaf.requires_grad:
                    return False
    return True


def _check_types(operands: Sequence[Any], name: str) -> None:
    for operand in operands:
        # A foreach kernel would take a list as one value for each leaf.
        if isinstance(operand, (list, tuple, dict)):
            raise TypeError(
                f"{name}() takes a tensordict, a tensor or a number, not {type(operand)}."
            )


def compute(
    td: Any, kernel: Kernel, *operands: Any, same_keys: bool = False, **options: Any
) -> Any:
    """A new, unlocked tensordict with the kernel's result for each leaf."""
    columns = columns_if_alike(td, operands)
    if columns is None:
        _check_types(operands, kernel.name)
        td, others = broadcast(td, operands)
        columns = Pairs(td, others, same_keys=same_keys).columns
    return with_leaves(td, kernel.run(columns, options))


def compute_binary(td: Any, kernel: Kernel, other: Any, default: Any, **options: Any) -> Any:
    """As `compute`, keeping the lock. `default` stands in for the keys that only one side has."""
    if default is None or not isinstance(other, Node):
        return locked_like(td, compute(td, kernel, other, same_keys=True, **options))
    left, (right,) = broadcast(td, [other])
    if not isinstance(default, str):

        def stand_in(leaf: Tensor) -> Tensor:
            dtype = torch.result_type(leaf, default)
            return torch.as_tensor(default, dtype=dtype, device=leaf.device).expand_as(leaf)

        left, right = completed(left, right, stand_in), completed(right, left, stand_in)
    elif default == "intersection":
        left = shared_with(left, right)
    else:
        raise ValueError(f"default is a tensor, None or 'intersection', not {default!r}.")
    return locked_like(td, compute(left, kernel, right, **options))


def compute_(td: Any, kernel: Kernel, *operands: Any, **options: Any) -> Any:
    """Run an in-place kernel on each leaf, once it is known that all of them can take it."""
    columns = columns_if_alike(td, operands)
    is_plain = columns is not None and _FLOATS.issuperset([x.dtype for x in columns[0]])
    if (
        columns is not None
        and is_plain
        and not (may_overlap(columns[0]) or any_expanded(columns[0]))
    ):
        kernel.run(_with_own_operands(columns), options)
    else:
        _check_types(operands, kernel.name)
        _, others = broadcast(td, operands, in_place=True)
        run_(kernel, Pairs(td, others, fit="into"), options)
    return td


def run_(kernel: Kernel, pairs: Pairs, options: dict[str, Any]) -> None:
    leaves = pairs.columns[0]
    for position, leaf in enumerate(leaves):
        check_writable(as_key(pairs.places[position][1]), leaf)
        if leaf.dtype not in _FLOATS:
            _check_result_dtype(kernel, pairs, position, options)
    if may_overlap(leaves):
        results = kernel.run([[leaf.clone() for leaf in leaves], *pairs.columns[1:]], options)
        write_together(leaves, results, pairs.places)
    else:
        kernel.run(_with_own_operands(pairs.columns), options)
    for (part, path), leaf in zip(pairs.places, leaves):
        if not part._stable_leaves:
            part._write(path[-1], ..., leaf)


def _with_own_operands(columns: list[Any]) -> list[Any]:
    """`columns`, with a copy of each operand that the write to an earlier leaf could change."""
    leaves, *operands = columns
    return [leaves, *[unshared(c, leaves) if isinstance(c, list) else c for c in operands]]


def _check_result_dtype(
    kernel: Kernel, pairs: Pairs, position: int, options: dict[str, Any]
) -> None:
    """Try the kernel on empty tensors, to learn whether its result fits the dtype of a leaf."""
    row = [c[position] if isinstance(c, list) else c for c in pairs.columns]
    blanks = [
        torch.zeros((0,) if x.ndim else (), dtype=x.dtype) if isinstance(x, Tensor) else x
        for x in row
    ]
    blanks[0] = torch.zeros(0, dtype=row[0].dtype)
    try:
        kernel.one(*blanks, **options)
    except RuntimeError as error:
        key = as_key(pairs.places[position][1])
        raise RuntimeError(f"{kernel.name}() cannot write into {key!r}: {error}") from error
