"""`ProbabilisticTensorDictModule`: entries in, a distribution, and a value of it out."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Generator, Size, Tensor
from torch.distributions import Distribution

from .._base import TensorDictBase
from .._core.keys import Key, as_path, try_path
from .._core.node import Node
from . import _interaction
from ._base import TensorDictModuleBase
from ._dispatch import dispatch
from ._generators import WriteBack, stored_generator, use_generator
from ._interaction import InteractionType, composite_lp_aggregate, set_composite_lp_aggregate
from ._keys import DISCARD, key_list
from ._module import Keys
from ._skip import is_skipped
from .distributions._entries import (
    TOTAL_LOG_PROB,
    MissingEntryError,
    rename_log_probs,
    required,
    suffixed,
    summed,
)
from .distributions._values import (
    as_size,
    draw,
    draw_and_score,
    own_deterministic_sample,
    typical_statistic,
)
from .distributions.composite import CompositeDistribution, sample_keys
from .distributions.continuous import Delta


class ProbabilisticTensorDictModule(TensorDictModuleBase):
    """Build a distribution from entries of a tensordict, and store a value of it there."""

    _CHANGE_IN_C_LP_A = (
        "This {} was built while composite_lp_aggregate() was {}, and now it is {}. That setting "
        "decides the keys of the log-probabilities, so choose it before building the module."
    )

    def __init__(
        self,
        in_keys: Keys | Mapping[str, Any],
        out_keys: Keys | None = None,
        *,
        default_interaction_type: InteractionType | str = InteractionType.DETERMINISTIC,
        distribution_class: Callable[..., Distribution] = Delta,
        distribution_kwargs: Mapping[str, Any] | None = None,
        return_log_prob: bool = False,
        log_prob_keys: list[Key] | None = None,
        log_prob_key: Key | None = None,
        cache_dist: bool = False,
        n_empirical_estimate: int = 1000,
        num_samples: int | Sequence[int] | None = None,
        generator: Generator | int | Key | None = None,
    ) -> None:
        super().__init__()
        if isinstance(in_keys, Mapping):
            self.in_keys = key_list(list(in_keys.values()), "in_keys")
            self.dist_keys = list(in_keys)
        else:
            self.in_keys = key_list(in_keys, "in_keys")
            self.dist_keys = [as_path(key)[-1] for key in self.in_keys]
        self.default_interaction_type = InteractionType(default_interaction_type)
        self.distribution_class = distribution_class
        self.distribution_kwargs: Any = {} if distribution_kwargs is None else distribution_kwargs
        self.return_log_prob = return_log_prob
        self.n_empirical_estimate = n_empirical_estimate
        if isinstance(num_samples, int):
            num_samples = [num_samples]
        self.num_samples = None if num_samples is None else Size(num_samples)
        self._out_keys = key_list(
            self._default_keys() if out_keys is None else out_keys, "out_keys"
        )
        self._warn_of_default_key = out_keys is None and self._out_keys == [DISCARD]
        # TorchRL reads this attribute, so spelled.
        self._composite_lp_aggreate_at_init = composite_lp_aggregate()
        self._log_prob_keys = self._choose_log_prob_keys(log_prob_keys, log_prob_key)
        self._generator = _generator_or_key(generator)
        self.cache_dist = False
        if cache_dist:
            message = "cache_dist=True has no effect, and is refused from 0.17 on."
            warnings.warn(message, DeprecationWarning, stacklevel=2)

    def _is_composite(self) -> bool:
        build = self.distribution_class
        return isinstance(build, type) and issubclass(build, CompositeDistribution)

    def _component_keys(self) -> list[Key]:
        """The keys that a composite samples into, as far as its arguments tell."""
        options = self.distribution_kwargs if self._is_composite() else {}
        return sample_keys(options.get("distribution_map", {}), options.get("name_map"))

    def _default_keys(self) -> list[Key]:
        if not self._is_composite():
            return [DISCARD]
        if "distribution_map" not in self.distribution_kwargs:
            raise KeyError("Pass out_keys, or a 'distribution_map' in distribution_kwargs.")
        written, name_map = self._component_keys(), self.distribution_kwargs.get("name_map")
        if not name_map:
            return written
        named = key_list(list(name_map.values()), "name_map")
        return named if all(key in named for key in written) else written

    def _choose_log_prob_keys(self, several: list[Key] | None, one: Key | None) -> list[Key]:
        aggregate, samples = self._composite_lp_aggreate_at_init, self._out_keys
        if several is not None and aggregate:
            raise RuntimeError("While composite_lp_aggregate() is True, pass one log_prob_key.")
        if one is not None and not aggregate and len(samples) > 1:
            raise RuntimeError(f"The samples {samples} need one key each: pass log_prob_keys.")
        if several is None and one is None:
            return [TOTAL_LOG_PROB] if aggregate else [suffixed(k, "_log_prob") for k in samples]
        chosen = key_list([one] if several is None else several, "log_prob_keys")
        if not self.return_log_prob:
            return chosen
        if not aggregate and len(chosen) != len(samples):
            raise ValueError(f"The samples {samples} need one key each, and got {chosen}.")
        for key in chosen:
            for sample_key in (*samples, *self._component_keys()):
                if all(a == b for a, b in zip(as_path(key), as_path(sample_key), strict=False)):
                    raise ValueError(
                        f"The log-probability at {key!r} would overwrite the sample {sample_key!r}."
                    )
        return chosen

    @property  # type: ignore[misc]
    def out_keys(self) -> list[Key]:
        """The keys of the samples, and then of any log-probabilities."""
        if self._kept_out_keys is not None:
            return self._kept_out_keys
        return self._out_keys + self.log_prob_keys if self.return_log_prob else self._out_keys

    @property
    def dist_params_keys(self) -> list[Key]:
        """The keys of the distribution's parameters."""
        return list(self.in_keys)

    @property
    def dist_sample_keys(self) -> list[Key]:
        """The keys of the samples."""
        return list(self._out_keys)

    @property
    def log_prob_keys(self) -> list[Key]:
        """The keys of the log-probabilities."""
        self._check_mode()
        return self._log_prob_keys

    def _check_mode(self) -> None:
        then, now = self._composite_lp_aggreate_at_init, composite_lp_aggregate()
        if then != now:
            raise RuntimeError(self._CHANGE_IN_C_LP_A.format(type(self).__name__, then, now))

    @property
    def log_prob_key(self) -> Key:
        """The key of the log-probability, if there is only one."""
        keys = self.log_prob_keys
        if len(keys) != 1:
            raise RuntimeError(f"There is no single log_prob_key: log_prob_keys is {keys}.")
        return keys[0]

    def get_dist(self, tensordict: Any) -> Distribution:
        """Return the distribution whose parameters a tensordict holds."""
        # An absent entry is passed as None, which an optional parameter accepts.
        values = [tensordict.get(key, None) for key in self.in_keys]
        params = dict(zip(self.dist_keys, values, strict=True))
        try:
            return self.distribution_class(**params, **self.distribution_kwargs)
        except Exception as error:
            missing = [key for key, x in zip(self.in_keys, values, strict=True) if x is None]
            if missing:
                raise MissingEntryError(
                    f"{self._label()} needs {missing}, and its input has only "
                    f"{sorted(tensordict._keys())}."
                ) from error
            error.add_note(f"Raised in {self._label()}, which passes {self.dist_keys}.")
            raise

    def build_dist_from_params(self, tensordict: Any) -> Distribution:
        """Return the distribution whose parameters a tensordict holds."""
        return self.get_dist(tensordict)

    def log_prob(
        self, tensordict: Any, *, dist: Distribution | None = None
    ) -> Tensor | TensorDictBase:
        """Score the value that a tensordict holds."""
        if self.return_log_prob:
            self._check_mode()
        if dist is None:
            dist = self.get_dist(tensordict)
        with self._by_component(dist):
            scores = dist.log_prob(self._stored_value(tensordict, dist))
        if not isinstance(scores, Node):
            return scores
        if composite_lp_aggregate():
            tensordict.update(scores)
            return summed([scores], tensordict.ndim)
        self._update_td_lp(scores)
        return scores

    def _stored_value(self, tensordict: Any, dist: Distribution) -> Any:
        if isinstance(dist, CompositeDistribution):
            return tensordict
        values = tuple(required(tensordict, key, self) for key in self._out_keys)
        return values[0] if len(values) == 1 else values

    def _by_component(self, dist: Distribution) -> Any:
        """A block in which a composite gives the parts of its log-probability, and not the sum."""
        if isinstance(dist, CompositeDistribution) and composite_lp_aggregate():
            # Other threads must not see this, and the compiler cannot ask which thread it is in.
            return set_composite_lp_aggregate(False, thread_local=not torch.compiler.is_compiling())
        return contextlib.nullcontext()

    @dispatch(auto_batch_size=False)
    def forward(
        self, tensordict: Any, tensordict_out: Any = None, _requires_sample: bool = True
    ) -> TensorDictBase:
        """Store a value of the distribution and, if asked, its log-probability."""
        if is_skipped(self, tensordict):
            return tensordict
        dist = self.get_dist(tensordict)
        target = tensordict if tensordict_out is None else tensordict_out
        entries: dict[Key, Any] = {}
        scores = write_back = None
        if _requires_sample:
            generator, write_back = self._resolve_generator(tensordict)
            sample = self._value_and_scores
            if generator is not None and torch.compiler.is_compiling():
                sample = torch.compiler.disable(sample)  # A graph draws from no chosen generator.
            value, scores = sample(dist, generator)
            entries = self._value_entries(value)
        elif self.return_log_prob:
            with self._by_component(dist):
                scores = dist.log_prob(self._stored_value(tensordict, dist))
        if scores is not None:
            entries |= self._score_entries(scores)
        if write_back is not None:
            write_back(generator)  # type: ignore[arg-type]
        if _requires_sample and self.num_samples is not None:
            target = target.expand(self.num_samples + target.batch_size)
        # One update, so that nothing is written if any entry is refused.
        return target.update(entries)

    def _value_and_scores(self, dist: Any, generator: Generator | None) -> tuple[Any, Any]:
        kind = _interaction.interaction_type() or self.default_interaction_type
        if not self.return_log_prob:
            return self._dist_sample(dist, kind, generator=generator), None
        with self._by_component(dist):
            if kind is InteractionType.RANDOM:
                method = "rsample" if dist.has_rsample else "sample"
                with use_generator(generator):
                    return draw_and_score(dist, as_size(self.num_samples), method)
            value = self._dist_sample(dist, kind, generator=generator)
            return value, dist.log_prob(value)

    def _value_entries(self, value: Any) -> dict[Key, Any]:
        if isinstance(value, Node):
            return dict(value.items())  # type: ignore[attr-defined]
        values = value if isinstance(value, (tuple, list)) else (value,)
        if len(values) != len(self._out_keys):
            raise ValueError(f"{self._label()} got {len(values)} values from its distribution.")
        if self._warn_of_default_key:
            self._warn_of_default_key = False
            warnings.warn(
                f"Without out_keys the sample goes to {DISCARD!r}. From 0.17 on it is dropped.",
                FutureWarning,
                stacklevel=2,
            )
        return dict(zip(self._out_keys, values, strict=True))

    def _score_entries(self, scores: Any) -> dict[Key, Any]:
        if not isinstance(scores, Node):
            return {self.log_prob_key: scores}
        if composite_lp_aggregate():
            return _leaves(scores) | {self.log_prob_key: summed([scores], len(scores._batch_size))}
        self._update_td_lp(scores)
        return _leaves(scores)

    def _update_td_lp(self, lp: Any) -> None:
        """Move the log-probabilities in `lp` from their default keys to `log_prob_keys`."""
        rename_log_probs(lp, self._out_keys, self.log_prob_keys)

    def _resolve_generator(self, tensordict: Any) -> tuple[Generator | None, WriteBack | None]:
        """The generator for one call, and what to call with it after sampling."""
        if self._generator is None:
            return None, None
        if isinstance(self._generator, Generator):
            return self._generator, None
        params = (tensordict.get(key, None) for key in self.in_keys)
        tensors = (t for p in params for t in (_leaves(p).values() if isinstance(p, Node) else [p]))
        device = next((t.device for t in tensors if isinstance(t, Tensor)), torch.device("cpu"))
        return stored_generator(tensordict, self._generator, device)

    def _dist_sample(
        self,
        dist: Any,
        interaction_type: InteractionType | None = None,
        *,
        generator: Generator | None = None,
    ) -> Any:
        """The value of `dist` that an interaction type selects, `num_samples` times."""
        kind = interaction_type or _interaction.interaction_type() or self.default_interaction_type
        with use_generator(generator):
            if kind == InteractionType.RANDOM:
                return draw(dist, as_size(self.num_samples))
            value = self._statistic(dist, kind)
        if self.num_samples is None:
            return value
        if isinstance(value, tuple):
            return tuple(part.expand(self.num_samples + part.shape) for part in value)
        return value.expand(self.num_samples + value.shape)

    def _statistic(self, dist: Any, name: str) -> Any:
        if name == InteractionType.DETERMINISTIC:
            value = own_deterministic_sample(dist)
            if value is not None:
                return value
            name = typical_statistic(dist)
        try:
            return getattr(dist, str(name))
        except (AttributeError, NotImplementedError) as error:
            if name != InteractionType.MEAN:
                raise NotImplementedError(f"{type(dist).__name__} has no {name}.") from error
        # True division, because `mean` refuses integers.
        return draw(dist, Size([self.n_empirical_estimate])).sum(0) / self.n_empirical_estimate

    def _label(self) -> str:
        name = getattr(self.distribution_class, "__name__", type(self.distribution_class).__name__)
        return f"{type(self).__name__}({name}, in_keys={self.in_keys}, out_keys={self._out_keys})"

    def _shown_parts(self) -> dict[str, Any]:
        names = "distribution_class distribution_kwargs default_interaction_type num_samples"
        return {name: getattr(self, name) for name in names.split()}


def _leaves(tensordict: Any) -> dict[Key, Any]:
    return dict(tensordict.items(True, True))


def _generator_or_key(generator: Any) -> Generator | Key | None:
    if generator is None or isinstance(generator, Generator):
        return generator
    if isinstance(generator, int) and not isinstance(generator, bool):
        return Generator().manual_seed(generator)
    if not try_path(generator):
        raise TypeError(f"generator must be a torch.Generator, a seed or a key, not {generator!r}.")
    return generator
