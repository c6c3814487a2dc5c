"""Stacks of the parameters of lazy modules, whose shapes the first call decides."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch._C import _functorch
from torch._functorch.pyfunctorch import temporarily_clear_interpreter_stack

Uninitialized: Any = nn.parameter.UninitializedTensorMixin  # type: ignore[attr-defined]


def is_lazy(value: Any) -> bool:
    """As `torch.nn.parameter.is_lazy`, which the compiler cannot trace."""
    return isinstance(value, Uninitialized)


class _Stack:
    copies: int

    def materialize(self: Any, shape: Any, device: Any = None, dtype: Any = None) -> None:
        """Give each of the copies that shape."""
        Uninitialized.materialize(self, (self.copies, *shape), device, dtype)

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Tensor:
        return memo.setdefault(id(self), uninitialized_stack(self, self.copies))


class _ParameterStack(_Stack, nn.UninitializedParameter):
    pass


class _BufferStack(_Stack, nn.UninitializedBuffer):
    pass


def uninitialized_stack(first: Tensor, copies: int) -> Tensor:
    cls: Any = _ParameterStack if isinstance(first, nn.Parameter) else _BufferStack
    stack = cls(first.requires_grad, first.device, first.dtype)
    stack.copies = copies
    return stack


class _Row(nn.UninitializedParameter):
    """One copy, as a vmapped function sees it. Materializing it materializes the stack."""

    stack: Any
    level: int

    def materialize(self, shape: Any, device: Any = None, dtype: Any = None) -> None:
        if is_lazy(self.stack):
            with temporarily_clear_interpreter_stack():
                self.stack.materialize(shape, device, dtype)
        # Lazy modules materialize under `no_grad`, and the gradient must still reach the stack.
        with torch.enable_grad():
            batched = _functorch._add_batch_dim(self.stack, 0, self.level)
        torch.utils.swap_tensors(self, batched)


def uninitialized_row(stack: Tensor) -> Tensor:
    row: Any = _Row(stack.requires_grad, stack.device, stack.dtype)  # type: ignore[call-arg, arg-type]
    row.stack, row.level = stack, _functorch.current_level()
    return row
