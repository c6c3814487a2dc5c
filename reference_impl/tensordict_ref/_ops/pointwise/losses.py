"""The losses of `torch.nn.functional` that take two tensordicts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torch import Tensor
from torch.nn import functional

from ..._core.node import Node
from ..._core.operands import Pairs
from ..._core.torch_functions import implements
from ..._core.trees import with_leaves
from ..._core.whole_leaves import across_batch, no_batch


def _register(loss: Callable[..., Tensor]) -> None:
    @implements(loss)
    def handler(input: Any, target: Any, **options: Any) -> Any:
        if not (isinstance(input, Node) and isinstance(target, Node)):
            return NotImplemented
        # A mean runs over the whole of a leaf, so a lazy stack is stacked first.
        whole = across_batch(input, lambda leaf: leaf)
        rows = zip(*Pairs(whole, [target]).columns)
        result = with_leaves(whole, [loss(*row, **options) for row in rows])
        if options.get("reduction") == "none" or options.get("reduce") is False:
            return result
        return across_batch(result, lambda leaf: leaf, no_batch)


for _loss in (functional.l1_loss, functional.mse_loss, functional.smooth_l1_loss):
    _register(_loss)
