"""Functions that turn any real number into a valid scale, and their names."""

from __future__ import annotations

from collections.abc import Callable
from typing import overload

import torch
from torch import Tensor, nn

# From here on, softplus is the identity even in float64. `expm1` would soon overflow float32.
_LINEAR_FROM = 40


@overload
def inv_softplus(bias: Tensor) -> Tensor: ...
@overload
def inv_softplus(bias: float) -> float: ...
def inv_softplus(bias: float | Tensor) -> float | Tensor:
    """Return the input at which softplus gives a value."""
    if not isinstance(bias, Tensor):
        return inv_softplus(torch.tensor(float(bias), device="cpu")).item()
    inverse = bias.clamp_max(_LINEAR_FROM).expm1().clamp_min(1e-6).log()
    return torch.where(bias > _LINEAR_FROM, bias, inverse)


class biased_softplus(nn.Module):
    """A softplus with a chosen value at zero and a chosen lower bound."""

    def __init__(self, bias: float, min_val: float = 0.01) -> None:
        super().__init__()
        self.bias = inv_softplus(bias - min_val)
        self.min_val = min_val

    def forward(self, x: Tensor) -> Tensor:
        """Apply the shifted softplus to each element."""
        return nn.functional.softplus(x + self.bias) + self.min_val


def expln(x: Tensor) -> Tensor:
    """Map to positive numbers, exponentially below zero and logarithmically above."""
    # Each branch gets only its own inputs, or its unused values would put NaN in the gradient.
    above = x > 0
    return torch.where(above, x.where(above, 0).log1p() + 1, x.where(~above, 0).exp())


def _identity(x: Tensor) -> Tensor:
    return x


_BIASED = "biased_softplus"
_MAPPINGS: dict[str, Callable[[Tensor], Tensor]] = {
    "softplus": nn.functional.softplus,
    "exp": torch.exp,
    "relu": torch.relu,
    "expln": expln,
    _BIASED: biased_softplus(1.0),
    "none": _identity,
}


def mappings(key: str) -> Callable[[Tensor], Tensor]:
    """Return the scale mapping that has a given name."""
    if key in _MAPPINGS:
        return _MAPPINGS[key]
    if not (isinstance(key, str) and key.startswith(_BIASED)):
        raise NotImplementedError(f"No mapping is named {key!r}. There are {sorted(_MAPPINGS)}.")
    rest, *words = key.removeprefix(_BIASED).split("_")
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = []
    if rest or len(numbers) not in (1, 2):
        raise ValueError(f"Expected {_BIASED}_<bias> or {_BIASED}_<bias>_<min_val>, got {key!r}.")
    return biased_softplus(*numbers)


def add_custom_mapping(name: str, mapping: Callable[[Tensor], Tensor]) -> None:
    """Give a name to a scale mapping."""
    if not callable(mapping):
        raise TypeError(f"The mapping {name!r} must be callable, and {mapping!r} is not.")
    _MAPPINGS[name] = mapping
