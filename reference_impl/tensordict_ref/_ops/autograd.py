"""Gradients of the leaves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core.builtin import T
from .._core.keys import as_key
from .._core.leaves import grad_of
from .._core.node import Node
from .._core.operands import Pairs
from .._core.overlap import unshared
from .._core.torch_functions import implements
from .._core.trees import is_memberless, locked_like


def requires_grad_(self: T, requires_grad: bool = True) -> T:
    """Set whether autograd records the operations on each leaf."""
    slots = self._slots()
    for _, key, leaf in slots:
        if requires_grad and not (leaf.is_floating_point() or leaf.is_complex()):
            raise RuntimeError(f"{key!r} has dtype {leaf.dtype}, which has no gradients.")
        if not (requires_grad or leaf.is_leaf):
            raise RuntimeError(f"{key!r} is computed from other tensors. Use detach().")
    for _, _, leaf in slots:
        leaf.requires_grad_(requires_grad)
    return self


def get_grad(self: T) -> T | None:
    grads = _present(self, grad_of)
    return locked_like(self, grads) if grads._tensors() else None


def set_grad(self: T, grads: Node | None) -> None:
    if grads is None:
        self.zero_grad()
        return
    leaves, values = Pairs(self, [grads], fit="same").columns
    present = [leaf.grad for leaf in leaves if leaf.grad is not None]
    for leaf, grad in zip(leaves, unshared(values, present) if present else values):
        if leaf.grad is None:
            leaf.grad = grad
        else:
            leaf.grad.copy_(grad)


def zero_grad(self: T, set_to_none: bool = True) -> T:
    """Reset the gradient of every leaf."""
    for leaf in self._tensors():
        if set_to_none:
            leaf.grad = None
        elif (grad := grad_of(leaf)) is not None:
            grad.zero_()
    return self


def backward(
    self: T,
    gradient: Node | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Node | Sequence[Tensor] | None = None,
) -> None:
    """Accumulate gradients from all the leaves that require one, in a single pass."""
    roots, seeds = _roots(self, gradient)
    if isinstance(inputs, Node):
        inputs = [leaf for leaf in inputs._tensors() if leaf.requires_grad]
    torch.autograd.backward(roots, seeds, retain_graph, create_graph, inputs=inputs)


def _present(node: Any, function: Callable[[Tensor], Tensor | None]) -> Any:
    """As `_map`, without the leaves that give None and the nested nodes that are left bare."""

    def on_part(part: Node) -> Node:
        entries = {}
        for key, value in part._items():
            if isinstance(value, Tensor):
                if (leaf := function(value)) is not None:
                    entries[key] = leaf
            elif (child := _present(value, function))._is_non_tensor or child._tensors():
                entries[key] = child
        return part._holding(entries)

    return node._map(lambda leaf: leaf) if is_memberless(node) else node._by_part(on_part)


def _roots(output: Any, gradient: Any) -> tuple[list[Tensor], list[Any]]:
    """The tensors of `output` to differentiate, and the gradient of each."""
    if not isinstance(output, Node):
        return [output], [gradient]
    if not (gradient is None or isinstance(gradient, Node)):
        raise TypeError(f"The gradient of a tensordict is a tensordict, not {type(gradient)}.")
    tracked = _present(output._unwrapped(), lambda leaf: leaf if leaf.requires_grad else None)
    pairs = Pairs(tracked, [gradient], fit="same")
    roots, seeds = pairs.columns
    if not roots:
        raise RuntimeError("No leaf of the tensordict requires a gradient.")
    if gradient is not None:
        return roots, seeds
    batch_elements = output._batch_size.numel()
    for (_, path), root in zip(pairs.places, roots):
        if root.numel() != 1 or batch_elements != 1:
            raise RuntimeError(f"{as_key(path)!r} has several elements, so it needs a gradient.")
    return roots, [None] * len(roots)


@implements(torch.autograd.grad)
def _grad(outputs: Any, inputs: Any, grad_outputs: Any = None, **options: Any) -> Any:
    # torch has already put a lone output or input into a tuple.
    if len(inputs) != 1 or not isinstance(inputs[0], Node):
        raise ValueError("With tensordicts, the inputs of torch.autograd.grad are one tensordict.")
    if not isinstance(grad_outputs, (tuple, list)):
        grad_outputs = [grad_outputs] * len(outputs)
    roots, seeds = [], []
    for output, gradient in zip(outputs, grad_outputs, strict=True):
        more_roots, more_seeds = _roots(output, gradient)
        roots += more_roots
        seeds += more_seeds
    grads = iter(torch.autograd.grad(roots, inputs[0]._tensors(), seeds, **options))
    return _present(inputs[0], lambda _: next(grads))
