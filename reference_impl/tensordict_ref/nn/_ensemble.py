"""One module, run with many sets of parameters."""

from __future__ import annotations

import itertools
from typing import Any, Literal

import torch
from torch import Size, Tensor, nn
from torch.utils._pytree import tree_map

from .._base import TensorDictBase
from .._core.node import Node
from .._kinds.params.container import TensorDictParams
from .._ops.lazy.building import lazy_stack
from .._ops.params.reading import stack_modules
from .._ops.transforms.vmap import vmapped
from ._base import TensorDictModuleBase, reset_values


class EnsembleModule(TensorDictModuleBase):
    """Run several copies of a module at once, each with parameters of its own."""

    def __init__(
        self, module: TensorDictModuleBase, num_copies: int, expand_input: bool = True
    ) -> None:
        super().__init__()
        if not self.is_tdmodule_compatible(module):
            raise TypeError(
                f"{type(module).__name__} has no in_keys or out_keys. Put it in a TensorDictModule."
            )
        if num_copies < 1:
            raise ValueError(
                f"An ensemble needs at least one copy, and num_copies is {num_copies}."
            )
        self.in_keys = module.in_keys
        self.out_keys = module.out_keys
        self.module = module
        self.expand_input = expand_input
        self.params_td = TensorDictParams(stack_modules([module] * num_copies), no_convert=True)
        self._reset_own()

    def forward(self, tensordict: TensorDictBase) -> TensorDictBase:
        """Run every copy, and stack the results along a new first dimension."""
        in_dims = (None if self.expand_input else 0, 0)
        return vmapped(self._run_one, in_dims, 0, "different", None, tensordict, self.params_td)

    def _run_one(self, tensordict: TensorDictBase, parameters: TensorDictBase) -> Any:
        with parameters.to_module(self.module):
            return self.module(tensordict)

    def reset_parameters_recursive(
        self, parameters: TensorDictBase | None = None
    ) -> TensorDictBase:
        """Draw new values, in place, for each set in a batch of parameters."""
        if parameters is None:
            raise ValueError("Pass the parameters to reset, such as the ensemble's params_td.")
        if parameters.batch_size:
            rows = parameters._map(Tensor.detach).unbind(0)
            return lazy_stack([self.reset_parameters_recursive(row) for row in rows])
        fresh = reset_values(self.module, parameters)
        # A `reset_parameters` that assigns a tensor has not written into the stack.
        for stored, drawn in zip(parameters._tensors(), fresh._tensors(), strict=True):
            stored.data.copy_(drawn.data)
        return fresh

    def _reset_own(self) -> bool:
        self.reset_parameters_recursive(self.params_td)
        return True


def functional_vmap(
    module: nn.Module,
    *,
    params: TensorDictBase,
    args: tuple[Any, ...] = (),
    kwargs: dict[str, Any] | None = None,
    in_dims: dict[str, int] | None = None,
    randomness: Literal["error", "different", "same"] = "error",
    chunk_size: int | None = None,
    method: str | None = None,
    loop: bool = False,
) -> Any:
    """Call a module with each set in a batch of parameters, and stack the results."""
    shared, sets = dict(kwargs or {}), params.batch_size
    if loop and randomness == "same":
        raise ValueError("A loop draws new random values for each set, so it cannot be 'same'.")
    unknown = [name for name in in_dims or () if name not in shared]
    if unknown:
        raise KeyError(f"in_dims names {unknown}, and kwargs has only {sorted(shared)}.")
    mapped = {
        name: _sets_first(name, shared.pop(name), dim, sets)
        for name, dim in (in_dims or {}).items()
    }

    def call(one_set: TensorDictBase, own: dict[str, Any]) -> Any:
        # Each set gets tensordicts of its own to write its outputs into.
        inputs, options = _on_arrays(_shallow_copy, (args, shared))
        with one_set.to_module(module):
            function = module if method is None else getattr(module, method)
            return function(*inputs, **options, **own)

    if not sets:
        return call(params, {})
    if loop:
        outputs = [
            call(params[index], {name: value[position] for name, value in mapped.items()})
            for position, index in enumerate(itertools.product(*map(range, sets)))
        ]
        stacked = _on_arrays(lambda *values: torch.stack(values), *outputs)
    else:
        flat = params.flatten() if len(sets) > 1 else params
        stacked = torch.vmap(call, randomness=randomness, chunk_size=chunk_size)(flat, mapped)
    return _on_arrays(lambda value: value.unflatten(0, sets), stacked) if len(sets) > 1 else stacked


def _sets_first(name: str, value: Any, dim: int, sets: Size) -> Any:
    """`value` with the dimensions that index the sets merged into a first one."""
    first = dim + value.ndim if dim < 0 else dim
    if not sets or first < 0 or value.shape[first : first + len(sets)] != sets:
        raise ValueError(
            f"{name!r} has the shape {list(value.shape)}, in which dimension {dim} does not start "
            f"a batch of parameters. Theirs has the size {list(sets)}."
        )
    if len(sets) > 1:
        value = value.flatten(first, first + len(sets) - 1)
    return value.movedim(first, 0)


def _shallow_copy(value: Any) -> Any:
    return value._map(lambda leaf: leaf) if isinstance(value, Node) else value


def _on_arrays(function: Any, *trees: Any) -> Any:
    """`tree_map`, with tensordicts as leaves."""
    return tree_map(function, *trees, is_leaf=lambda value: isinstance(value, Node))
