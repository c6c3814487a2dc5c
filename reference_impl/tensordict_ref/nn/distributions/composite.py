"""Several distributions as one, whose samples are tensordicts."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

from torch import Size, Tensor
from torch.distributions import Distribution

from ..._base import TensorDictBase
from ..._core.keys import Key, as_key, as_path, try_path
from ..._kinds.dense import TensorDict
from .._interaction import composite_lp_aggregate
from ._entries import TOTAL_LOG_PROB, laid_out_like, required, suffixed, summed
from ._values import Shape, as_size, draw_and_score, own_deterministic_sample, typical_statistic

__all__ = ["CompositeDistribution"]


def _by_flat_key(mapping: Mapping[Any, Any] | None) -> dict[Key, Any]:
    return {as_key(as_path(key)): value for key, value in (mapping or {}).items()}


def sample_keys(names: Mapping[Any, Any], name_map: Mapping[Any, Any] | None) -> list[Key]:
    """Where the samples of the components go, in the order of `names`."""
    renamed = _by_flat_key(name_map)
    keys = [as_key(as_path(renamed.get(name, name))) for name in _by_flat_key(names)]
    if len(set(keys)) != len(names):
        raise ValueError(f"Each component needs a key of its own, and they have {keys}.")
    return keys


class CompositeDistribution(Distribution, Mapping[Key, Distribution]):
    """Independent distributions that sample into one tensordict, each under its own key."""

    arg_constraints: dict[str, Any] = {}  # noqa: RUF012

    def __init__(
        self,
        params: TensorDictBase,
        distribution_map: Mapping[Any, Callable[..., Distribution]],
        *,
        name_map: Mapping[Any, Key] | None = None,
        extra_kwargs: Mapping[Any, Mapping[str, Any]] | None = None,
        log_prob_key: Key | None = None,
        entropy_key: Key | None = None,
    ) -> None:
        extra = _by_flat_key(extra_kwargs)
        built = {
            name: build(**dict(required(params, name, self).items()), **extra.get(name, {}))
            for name, build in _by_flat_key(distribution_map).items()
        }
        self._assemble(params, built, name_map, log_prob_key, entropy_key)

    @classmethod
    def from_distributions(
        cls,
        params: TensorDictBase,
        distributions: Mapping[Any, Distribution],
        *,
        name_map: Mapping[Any, Key] | None = None,
        log_prob_key: Key | None = None,
        entropy_key: Key | None = None,
    ) -> Self:
        """Build a composite from distributions that already exist."""
        composite = cls.__new__(cls)
        composite._assemble(params, distributions, name_map, log_prob_key, entropy_key)
        return composite

    def _assemble(
        self,
        params: TensorDictBase,
        components: Mapping[Any, Distribution],
        name_map: Mapping[Any, Key] | None,
        log_prob_key: Key | None,
        entropy_key: Key | None,
    ) -> None:
        keys = sample_keys(components, name_map)
        self.dists: dict[Key, Any] = dict(zip(keys, components.values(), strict=True))
        self._log_prob_key = log_prob_key
        self._entropy_key = entropy_key
        Distribution.__init__(self, params.batch_size, validate_args=False)

    @property
    def log_prob_key(self) -> Key:
        """The key of the summed log-probability."""
        return self._log_prob_key or TOTAL_LOG_PROB

    @log_prob_key.setter
    def log_prob_key(self, key: Key | None) -> None:
        self._log_prob_key = key

    @property
    def entropy_key(self) -> Key:
        """The key of the summed entropy."""
        return self._entropy_key or "entropy"

    @entropy_key.setter
    def entropy_key(self, key: Key | None) -> None:
        self._entropy_key = key

    def __getitem__(self, key: Key) -> Distribution:
        path = try_path(key)
        return self.dists[as_key(path) if path else key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self.dists)

    def __len__(self) -> int:
        return len(self.dists)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.dists})"

    def _gather(self, take: Callable[[Any], Any], shape: Shape = None) -> TensorDict:
        values = {key: take(dist) for key, dist in self.dists.items()}
        return TensorDict(values, as_size(shape) + self.batch_shape)

    @property
    def mode(self) -> TensorDict:  # type: ignore[override]
        """The mode of each component."""
        return self._gather(lambda dist: dist.mode)

    @property
    def mean(self) -> TensorDict:  # type: ignore[override]
        """The mean of each component."""
        return self._gather(lambda dist: dist.mean)

    @property
    def deterministic_sample(self) -> TensorDict:
        """A value of each component that involves no randomness."""
        return self._gather(_deterministic)

    def sample(self, shape: Shape = None) -> TensorDict:  # type: ignore[override]
        """Draw from each component."""
        return self._gather(lambda dist: dist.sample(as_size(shape)), shape)

    def rsample(self, shape: Shape = None) -> TensorDict:  # type: ignore[override]
        """Draw from each component with gradients."""
        return self._gather(lambda dist: dist.rsample(as_size(shape)), shape)

    def sample_and_log_prob(self, shape: Shape = None) -> tuple[TensorDict, Any]:
        """Draw from each component, and score that draw."""
        return self._draw_and_score(as_size(shape), "sample")

    def rsample_and_log_prob(self, shape: Shape = None) -> tuple[TensorDict, Any]:
        """Draw from each component with gradients, and score that draw."""
        return self._draw_and_score(as_size(shape), "rsample")

    def _draw_and_score(self, shape: Size, method: str) -> tuple[TensorDict, Any]:
        values, scores = {}, {}
        for key, dist in self.dists.items():
            values[key], scores[suffixed(key, "_log_prob")] = draw_and_score(dist, shape, method)
        sample = TensorDict(values, shape + self.batch_shape)
        if composite_lp_aggregate():
            return sample, summed(scores.values(), sample.ndim)
        return sample, TensorDict(scores, sample.batch_size)

    def _evaluate(self, method: str, sample: TensorDictBase) -> dict[Key, Any]:
        return {
            suffixed(key, f"_{method}"): getattr(dist, method)(required(sample, key, self))
            for key, dist in self.dists.items()
        }

    def log_prob(self, sample: TensorDictBase) -> Tensor | TensorDictBase:  # type: ignore[override]
        """Score a sample, by component or as one sum."""
        if composite_lp_aggregate():
            return summed(self._evaluate("log_prob", sample).values(), sample.ndim)
        return self.log_prob_composite(sample)

    def log_prob_composite(
        self, sample: TensorDictBase, *, include_sum: bool | None = None
    ) -> TensorDictBase:
        """Return a tensordict with the log-probability of each component."""
        aggregate = composite_lp_aggregate()
        scores = laid_out_like(sample, self._evaluate("log_prob", sample))
        if aggregate if include_sum is None else include_sum:
            scores.set(self.log_prob_key, summed([scores], sample.ndim))
        return sample.update(scores) if aggregate else scores

    def entropy(  # type: ignore[override]
        self,
        samples_mc: int = 1,
        *,
        aggregate_probabilities: bool | None = None,
        include_sum: bool | None = None,
    ) -> Tensor | TensorDictBase:
        """Return the entropy, by component or as one sum."""
        if aggregate_probabilities is not None:
            warnings.warn(
                "aggregate_probabilities goes away in 0.17. Use set_composite_lp_aggregate.",
                DeprecationWarning,
                stacklevel=2,
            )
        if composite_lp_aggregate() if aggregate_probabilities is None else aggregate_probabilities:
            parts = (_entropy(dist, samples_mc) for dist in self.dists.values())
            return summed(parts, len(self.batch_shape))
        return self.entropy_composite(samples_mc, include_sum=include_sum)

    def entropy_composite(
        self, samples_mc: int = 1, *, include_sum: bool | None = None
    ) -> TensorDictBase:
        """Return a tensordict with the entropy of each component."""
        parts = {suffixed(key, "_entropy"): _entropy(d, samples_mc) for key, d in self.items()}
        if composite_lp_aggregate() if include_sum is None else include_sum:
            parts[self.entropy_key] = summed(parts.values(), len(self.batch_shape))
        return TensorDict(parts, self.batch_shape)

    def cdf(self, sample: TensorDictBase) -> TensorDictBase:  # type: ignore[override]
        """Store in a sample the cumulative probability of each of its values."""
        return sample.update(laid_out_like(sample, self._evaluate("cdf", sample)))

    def icdf(self, sample: TensorDictBase) -> TensorDictBase:  # type: ignore[override]
        """Store in a sample the quantile for each of its cumulative probabilities."""
        quantiles = {}
        for key, dist in self.dists.items():
            probability = sample.get(suffixed(key, "_cdf"), None)
            if probability is None:
                probability = dist.cdf(required(sample, key, self))
            quantiles[suffixed(key, "_icdf")] = dist.icdf(probability)
        return sample.update(laid_out_like(sample, quantiles))


def _deterministic(dist: Any) -> Any:
    value = own_deterministic_sample(dist)
    return getattr(dist, typical_statistic(dist)) if value is None else value


def _entropy(dist: Any, samples: int) -> Tensor:
    try:
        return dist.entropy()
    except NotImplementedError:
        return -dist.log_prob(dist.rsample(Size([samples]))).mean(0)
