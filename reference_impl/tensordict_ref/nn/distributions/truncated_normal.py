"""The normal distribution, cut to an interval.

Far from the mean, the mass between two bounds is a difference of nearly equal numbers. So an
interval above the mean is mirrored below it, masses are kept as logarithms, and the work is done in
float64 where the device has it.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all
from torch.special import log_ndtr, ndtri

from ._values import Shape, as_size

__all__ = ["TruncatedNormal", "TruncatedStandardNormal"]

_LOG_2PI = math.log(2 * math.pi)


def _log_density(z: Tensor) -> Tensor:
    return -(z * z + _LOG_2PI) / 2


def _standard_quantile(log_p: Tensor) -> Tensor:
    """The inverse of `log_ndtr`. Where `exp` underflows, the tail's asymptote serves."""
    limits = torch.finfo(log_p.dtype)
    floor = math.log(limits.tiny) / 2
    t = -2 * log_p.clamp_max(floor)
    tail = -(t - (t - t.log() - _LOG_2PI).log() - _LOG_2PI).sqrt()
    return torch.where(log_p < floor, tail, ndtri(log_p.clamp(floor, -limits.eps).exp()))


class TruncatedNormal(Distribution):
    """A normal distribution that is restricted to an interval."""

    arg_constraints = {"a": constraints.real, "b": constraints.real}  # noqa: RUF012
    has_rsample = True
    eps = 1e-6

    def __init__(
        self,
        loc: float | Tensor,
        scale: float | Tensor,
        a: float | Tensor,
        b: float | Tensor,
        validate_args: bool | None = None,
    ) -> None:
        self.loc, spread, self._low, self._high = broadcast_all(loc, scale, a, b)
        self.scale = spread.clamp_min(self.eps)
        if not torch.compiler.is_compiling() and not torch._is_all_true(self._low < self._high):
            raise ValueError("The lower bound a must be less than the upper bound b everywhere.")
        self._dtype = torch.promote_types(self.loc.dtype, self.scale.dtype)
        self._wide = torch.float32 if self.loc.device.type == "mps" else torch.float64
        self._a, self._b = self._standard(self._low), self._standard(self._high)
        self.a, self.b = self._a.to(self._dtype), self._b.to(self._dtype)
        self._mirrored = self._a + self._b > 0
        # The mass beyond the outer bound, which is the one farther from the mean.
        self._log_outer = log_ndtr(torch.where(self._mirrored, -self._b, self._a))
        log_inner = log_ndtr(torch.where(self._mirrored, -self._a, self._b))
        self._log_mass = log_inner + (-(self._log_outer - log_inner).expm1()).log()
        super().__init__(self.loc.shape, validate_args=validate_args)

    def _standard(self, value: Tensor) -> Tensor:
        """`value` in standard deviations from `loc`. Infinity becomes a huge constant."""
        value = torch.as_tensor(value, device=self.loc.device).to(self._wide)
        infinite = value.isinf()
        z = (value.where(~infinite, 0) - self.loc) / self.scale
        return torch.where(infinite, value.sign() * torch.finfo(z.dtype).max ** 0.25, z)

    def _natural(self, z: Tensor) -> Tensor:
        value = (self.loc + self.scale * z).to(self._dtype)
        return value.clamp(self._low.to(self._dtype), self._high.to(self._dtype))

    def _edge_terms(self) -> tuple[Tensor, Tensor]:
        """The mean of the standardized variable, and the mean of its square less 1."""
        at_a, at_b = ((_log_density(z) - self._log_mass).exp() for z in (self._a, self._b))
        return at_a - at_b, self._a * at_a - self._b * at_b

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        """The interval between the bounds."""
        return constraints.interval(self._low, self._high)

    @property
    def auc(self) -> Tensor:
        """The mass that the whole normal distribution has between the bounds."""
        return self._log_mass.exp().to(self._dtype)

    @property
    def mean(self) -> Tensor:
        """The mean after truncation."""
        return self._natural(self._edge_terms()[0])

    @property
    def variance(self) -> Tensor:
        """The variance after truncation."""
        first, second = self._edge_terms()
        return ((1 + second - first**2).clamp(0, 1) * self.scale**2).to(self._dtype)

    def entropy(self) -> Tensor:
        """Return the differential entropy."""
        standard = (_LOG_2PI + 1 + self._edge_terms()[1]) / 2 + self._log_mass
        return (standard + self.scale.log()).to(self._dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        """Return the logarithm of the density."""
        if self._validate_args:
            self._validate_sample(value)
        inside = _log_density(self._standard(value)) - self._log_mass - self.scale.log()
        outside = (value < self._low) | (value > self._high)
        return inside.to(self._dtype).masked_fill(outside, -math.inf)

    def cdf(self, value: Tensor) -> Tensor:
        """Return the probability of a draw that is at most a value."""
        if self._validate_args:
            self._validate_sample(value)
        z = self._standard(value).clamp(self._a, self._b)
        beyond = log_ndtr(torch.where(self._mirrored, -z, z))
        share = (beyond - self._log_mass).exp() - (self._log_outer - self._log_mass).exp()
        return torch.where(self._mirrored, 1 - share, share).clamp(0, 1).to(self._dtype)

    def icdf(self, value: Tensor) -> Tensor:
        """Return the quantile for a probability."""
        p = torch.as_tensor(value, device=self.loc.device).to(self._wide)
        share = torch.where(self._mirrored, 1 - p, p)
        z = _standard_quantile(torch.logaddexp(self._log_outer, share.log() + self._log_mass))
        quantile = self._natural(torch.where(self._mirrored, -z, z))
        return quantile.where(p != 0, self._low).where(p != 1, self._high).to(self._dtype)

    def rsample(self, sample_shape: Shape = None) -> Tensor:
        """Draw values that carry gradients to the parameters."""
        shape = self._extended_shape(as_size(sample_shape))
        # The margin keeps the draw away from a bound, which may be infinite.
        return self.icdf(self.eps + (1 - 2 * self.eps) * torch.rand(shape, device=self.loc.device))


class TruncatedStandardNormal(TruncatedNormal):
    """A `TruncatedNormal` with location 0 and scale 1."""

    def __init__(
        self, a: float | Tensor, b: float | Tensor, validate_args: bool | None = None
    ) -> None:
        super().__init__(0.0, 1.0, a, b, validate_args)
