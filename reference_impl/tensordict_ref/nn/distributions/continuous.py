"""The point mass, and the modules that give a normal distribution its scale."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.distributions import Distribution

from .._scales import biased_softplus, mappings
from ._values import Shape, as_size

__all__ = ["NormalParamExtractor", "AddStateIndependentNormalScale", "Delta"]


class NormalParamExtractor(nn.Module):
    """Split the output of a network into a location and a positive scale."""

    def __init__(self, scale_mapping: str = "biased_softplus_1.0", scale_lb: float = 1e-4) -> None:
        super().__init__()
        self.scale_mapping = mappings(scale_mapping)
        self.scale_lb = scale_lb

    def forward(self, *tensors: Any) -> tuple[Any, ...]:
        """Return the location, the scale and any further inputs."""
        first, *others = tensors
        if first.shape[-1:] < (2,):
            raise ValueError(f"The shape {list(first.shape)} has no last dimension to halve.")
        loc, raw = first.chunk(2, -1)
        mapping, bound = self.scale_mapping, self.scale_lb
        scale = mapping(raw)
        # The default mapping has a higher bound of its own.
        if type(mapping) is biased_softplus and type(bound) is float and mapping.min_val > bound:
            return (loc, scale, *others)
        return (loc, scale.clamp_min(bound), *others)


class AddStateIndependentNormalScale(nn.Module):
    """Pair a location with a learned scale that is the same for every input."""

    state_independent_scale: Tensor

    def __init__(
        self,
        scale_shape: int | Sequence[int] | None = None,
        *,
        scale_mapping: str = "exp",
        scale_lb: float = 1e-4,
        device: torch.device | str | None = None,
        make_param: bool = True,
        init_value: float = 0.0,
    ) -> None:
        super().__init__()
        mappings(scale_mapping)  # Refuse an unknown name now, and not at the first call.
        self.scale_mapping = scale_mapping
        self.scale_lb = scale_lb
        self.scale_shape = as_size([scale_shape] if isinstance(scale_shape, int) else scale_shape)
        raw = torch.full(self.scale_shape, float(init_value), device=device)
        if make_param:
            self.state_independent_scale = nn.Parameter(raw)
        else:
            self.register_buffer("state_independent_scale", raw)

    def forward(self, loc: Tensor, *others: Any) -> tuple[Any, ...]:
        """Return the location, the scale and any further inputs."""
        if self.scale_shape and loc.shape[-len(self.scale_shape) :] != self.scale_shape:
            raise RuntimeError(
                f"The location has the shape {list(loc.shape)}, which does not end with the "
                f"scale's {list(self.scale_shape)}."
            )
        raw = self.state_independent_scale.expand_as(loc)
        return (loc, mappings(self.scale_mapping)(raw).clamp_min(self.scale_lb), *others)


class Delta(Distribution):
    """The distribution that always gives one value."""

    arg_constraints: dict[str, Any] = {}  # noqa: RUF012

    def __init__(
        self,
        param: Tensor,
        atol: float = 1e-6,
        rtol: float = 1e-6,
        batch_shape: Shape = None,
        event_shape: Shape = None,
    ) -> None:
        if not batch_shape and not event_shape:
            batch_shape, event_shape = param.shape[:-1], param.shape[-1:]
        self.param = param
        self.atol = atol
        self.rtol = rtol
        super().__init__(as_size(batch_shape), as_size(event_shape), validate_args=False)

    def update(self, param: Tensor) -> None:
        """Move the mass to another value."""
        self.param = param

    def log_prob(self, value: Tensor) -> Tensor:
        """Return `inf` for an event that is the value, and `-inf` for any other."""
        dtype = torch.promote_types(value.dtype, self.param.dtype)
        close = torch.isclose(value.to(dtype), self.param.to(dtype), self.rtol, self.atol)
        for _ in self.event_shape:
            close = close.all(-1)
        scores = torch.where(close, torch.inf, -torch.inf)
        return scores.to(value.dtype) if value.is_floating_point() else scores

    def sample(self, sample_shape: Shape = None) -> Tensor:
        """Return the value, repeated."""
        return self.rsample(sample_shape).detach()

    def rsample(self, sample_shape: Shape = None) -> Tensor:
        """Return the value, repeated, with its gradient."""
        return self.param.expand(as_size(sample_shape) + self.param.shape)

    @property
    def mean(self) -> Tensor:
        """The value."""
        return self.param

    mode = deterministic_sample = mean
