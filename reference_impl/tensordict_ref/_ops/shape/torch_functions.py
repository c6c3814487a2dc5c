"""The torch functions that the shape operations answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..._core.node import Node
from ..._core.torch_functions import implements, twin


def _each(method: str) -> Callable[..., Any]:
    def handler(*inputs: Any) -> Any:
        results = [
            getattr(x, method)() if isinstance(x, Node) else getattr(torch, method)(x)
            for x in (inputs[0] if isinstance(inputs[0], (tuple, list)) else inputs)
        ]
        return results[0] if len(results) == 1 else tuple(results)

    return handler


for _name in ("atleast_1d", "atleast_2d", "atleast_3d"):
    implements(getattr(torch, _name))(_each(_name))
for _name in [
    "chunk",
    "flatten",
    "flip",
    "fliplr",
    "flipud",
    "masked_select",
    "moveaxis",
    "movedim",
    "narrow",
    "permute",
    "repeat_interleave",
    "roll",
    "rot90",
    "squeeze",
    "swapaxes",
    "tile",
    "transpose",
    "unsqueeze",
]:
    twin(getattr(torch, _name), _name)
twin(torch.broadcast_to, "broadcast_to", size="shape")
twin(torch.reshape, "reshape", shape="size")
twin(torch.split, "split", split_size_or_sections="split_size")
twin(torch.swapdims, "swapdims", dim0="axis0", dim1="axis1")
twin(torch.unflatten, "unflatten", sizes="unflattened_size")
twin(
    torch.tensor_split,
    "tensor_split",
    **dict.fromkeys(("sections", "indices", "tensor_indices_or_sections"), "indices_or_sections"),
)


@implements(torch.unbind)
def _unbind(input: Any, dim: int = 0) -> Any:
    return input.unbind(dim)


@implements(torch.gather)
def _gather(input: Any, dim: int, index: Any, *, sparse_grad: bool = False, out: Any = None) -> Any:
    if sparse_grad:
        raise NotImplementedError("torch.gather has no sparse_grad=True for a tensordict.")
    return input.gather(dim, index, out) if isinstance(input, Node) else NotImplemented  # type: ignore[attr-defined]
