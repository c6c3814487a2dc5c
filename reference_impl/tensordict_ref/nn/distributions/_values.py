"""Taking values from any distribution."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from torch import Size
from torch.distributions import Independent, LogisticNormal, constraints

Shape = Sequence[int] | None


def as_size(shape: Shape) -> Size:
    return Size(() if shape is None else shape)


def draw(dist: Any, shape: Size) -> Any:
    """A sample, which carries gradients if the distribution can give them."""
    return dist.rsample(shape) if dist.has_rsample else dist.sample(shape)


def draw_and_score(dist: Any, shape: Size, method: str) -> tuple[Any, Any]:
    """A sample from `method`, which is "sample" or "rsample", and its log-probability."""
    # Looked up on the class: a wrapper that passes attributes on would draw without its own change.
    joint = getattr(type(dist), f"{method}_and_log_prob", None)
    if joint is not None:
        return joint(dist, shape)
    sample = getattr(dist, method)(shape)
    return sample, dist.log_prob(sample)


def own_deterministic_sample(dist: Any) -> Any:
    """The value that a distribution names as its deterministic one, or None."""
    value = getattr(dist, "deterministic_sample", None)
    if value is None and isinstance(dist, LogisticNormal):  # It has neither a mean nor a mode.
        return dist.transforms[0](dist.base_dist.mean)
    return value


def typical_statistic(dist: Any) -> str:
    """Whether "mean" or "mode" stands in for a missing `deterministic_sample`."""
    inner = dist
    while isinstance(inner, Independent):
        inner = inner.base_dist
    if type(inner).__module__.startswith(("torch.distributions.", __package__)):
        return "mode" if inner.has_enumerate_support else "mean"
    try:
        statistic = "mean" if dist.support is constraints.real else "mode"
    except NotImplementedError:
        statistic = "mean"
    warnings.warn(
        f"{type(inner).__name__} has no deterministic_sample, so its {statistic} is used. "
        "Define that property to choose the value.",
        stacklevel=2,
    )
    return statistic
