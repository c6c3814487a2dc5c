"""This topic's methods, as one base class."""

from __future__ import annotations

from typing import Any

from torch import nn

from ..._core.builtin import T
from ..._core.node import Node
from .reading import from_module, nested
from .swapping import Swap, after_load_hooks, run_post_load_hooks


def to_module(
    self: T,
    module: nn.Module,
    *,
    inplace: bool | None = None,
    return_swap: bool = True,
    swap_dest: Any = None,
    use_state_dict: bool = False,
    non_blocking: bool = False,
    preserve_module_state: bool = True,
    memo: Any = None,
) -> Any:
    """Put the leaves into a module, for good or for the length of a `with` block."""
    if memo is not None:
        raise RuntimeError("to_module takes no memo.")
    if preserve_module_state is None:
        raise TypeError("preserve_module_state must be True or False.")
    if use_state_dict and inplace is not None:
        raise RuntimeError("inplace and use_state_dict exclude each other.")
    source = after_load_hooks(self, module) if use_state_dict else self
    swap = Swap(source, module, bool(inplace), preserve_module_state)
    previous = nested(module.state_dict(keep_vars=True)) if use_state_dict else swap.previous
    if return_swap and swap_dest is not None:
        previous = swap_dest.update(previous)
    swap.apply(non_blocking)
    if use_state_dict:
        run_post_load_hooks(module)
    return previous._on_exit(previous, _swap_back, swap) if return_swap else None


def _swap_back(source: Node, result: Node, failed: bool, swap: Swap) -> None:
    swap.undo()


class DenseFromModule:
    """`TensorDict.from_module`, whose defaults differ from those of the base class."""

    @classmethod
    def from_module(
        cls,
        module: nn.Module,
        as_module: bool = False,
        lock: bool = False,
        use_state_dict: bool = False,
        filter_empty: bool = True,
    ) -> Any:
        """Return the parameters and buffers of a module, as an unlocked tensordict."""
        return from_module(module, as_module, lock, use_state_dict, filter_empty)
