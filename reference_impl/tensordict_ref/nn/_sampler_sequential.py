"""`ProbabilisticTensorDictSequential`: a sequence that can also give its distribution."""

from __future__ import annotations

import warnings
from typing import Any

import torch
from torch import Generator, Size, nn
from torch.distributions import Distribution

from .._base import TensorDictBase
from .._core.keys import Key
from .._core.node import Node
from ._dispatch import dispatch
from ._interaction import InteractionType, interaction_type, set_interaction_type
from ._sampler import ProbabilisticTensorDictModule
from ._sequential import Named, TensorDictSequential, copy_entries, keys_of_chain
from ._skip import is_skipped
from .distributions._entries import rename_log_probs
from .distributions.composite import CompositeDistribution


class ProbabilisticTensorDictSequential(TensorDictSequential):
    """A sequence of modules, some of which sample, that can also return their distribution."""

    def __init__(
        self,
        *modules: Any,
        partial_tolerant: bool = False,
        return_composite: bool | None = None,
        selected_out_keys: list[Key] | None = None,
        inplace: bool | str | None = None,
    ) -> None:
        if len(modules) == 1 and isinstance(modules[0], (list, tuple, nn.ModuleList)):
            modules = tuple(modules[0])
        # Only these arguments: in TorchRL the next class in line is one that takes no others.
        super().__init__(*modules, partial_tolerant=partial_tolerant, inplace=inplace)
        steps = list(self)
        if return_composite is None:
            return_composite = [m for m in steps if _samples(m)] != steps[-1:]
        self.return_composite = return_composite
        self._check_steps(steps)
        if selected_out_keys is not None:
            self.select_out_keys(*selected_out_keys)

    def _check_steps(self, steps: list[Any]) -> None:
        if not steps:
            raise ValueError(f"A {type(self).__name__} needs at least one module.")
        if not self.return_composite and not _samples(steps[-1]):
            raise TypeError(
                "Unless return_composite is True the last module must be probabilistic, "
                f"and it is a {type(steps[-1]).__name__}."
            )

    def _adopt(self, container: Any) -> None:
        self._check_steps(list(container._modules.values()))
        super()._adopt(container)

    def _with_steps(self, steps: Named) -> Any:
        # Subclasses, such as TorchRL's actors, have constructors that take no list of modules.
        plain = type(self).__init__ is ProbabilisticTensorDictSequential.__init__
        cls: Any = type(self) if plain else ProbabilisticTensorDictSequential
        if not any(_samples(module) for _, module in steps):
            cls = TensorDictSequential
        named = isinstance(self.module, nn.ModuleDict)
        modules = [dict(steps)] if named else [module for _, module in steps]
        return cls(*modules, partial_tolerant=self.partial_tolerant, inplace=self.inplace)

    def __getitem__(self, index: int | slice | str) -> Any:
        part = super().__getitem__(index)
        if isinstance(index, slice) and _samples(part):
            part.return_composite |= self.return_composite
        return part

    def _samplers(self) -> list[Any]:
        """The probabilistic modules, the last one first."""
        return [module for module in self if _samples(module)][::-1]

    def _last_sampler(self) -> Any:
        for module in self._samplers():
            return module
        raise RuntimeError(f"{self._label()} has no probabilistic module.")

    @property
    def dist_params_keys(self) -> list[Key]:
        """The keys of the parameters of all the distributions."""
        return [key for module in self._samplers() for key in module.dist_params_keys]

    @property
    def dist_sample_keys(self) -> list[Key]:
        """The keys of all the samples."""
        return [key for module in self._samplers() for key in module.dist_sample_keys]

    @property
    def log_prob_keys(self) -> list[Key]:
        """The keys of all the log-probabilities."""
        return [key for module in self._samplers() for key in module.log_prob_keys]

    @property
    def log_prob_key(self) -> Key:
        """The key of the log-probability, if there is only one."""
        try:
            (key,) = self.log_prob_keys
        except (ValueError, RuntimeError) as error:
            raise AttributeError("There is no single log_prob_key.") from error
        return key

    @property
    def num_samples(self) -> Size:
        """The dimensions that sampling puts before the batch size."""
        return Size([size for module in self._samplers() for size in module.num_samples or ()])

    @property
    def default_interaction_type(self) -> InteractionType | None:
        """The default interaction type of the last module that has one."""
        for module in list(self)[::-1]:
            kind = getattr(module, "default_interaction_type", None)
            if kind is not None:
                return kind
        return interaction_type()

    @property
    def det_part(self) -> TensorDictSequential:
        """The modules before the last one."""
        message = "det_part is deprecated, and goes away in 0.17. Use get_dist_params."
        warnings.warn(message, DeprecationWarning, stacklevel=2)
        return TensorDictSequential(*list(self)[:-1])

    @dispatch(auto_batch_size=False)
    def forward(
        self,
        tensordict: Any,
        tensordict_out: Any = None,
        _requires_sample: bool | None = None,
        **kwargs: Any,
    ) -> TensorDictBase:
        """Run the modules in order."""
        if is_skipped(self, tensordict):
            return tensordict
        *earlier, last = self
        result = self._working_copy(tensordict, tensordict_out)
        if self.return_composite:
            for module in earlier:
                result = self._step(module, result, kwargs)
        else:
            result = self.get_dist_params(result, **kwargs)
        if _samples(last) and (_requires_sample is False or _written_by(earlier, last)):
            result = self._step(last, result, kwargs, _requires_sample=False)
        else:
            result = self._step(last, result, kwargs)
        if result is not tensordict and self.num_samples:
            tensordict = tensordict.expand(result.batch_size)
        return self._deliver(tensordict, result, tensordict_out)

    def _step(self, module: Any, tensordict: Any, kwargs: dict[str, Any], **options: Any) -> Any:
        if kwargs and not isinstance(module, ProbabilisticTensorDictModule):
            options = {**options, **kwargs}
        if options or self.partial_tolerant:
            return self._run(module, tensordict, **options)
        return module(tensordict)

    def get_dist_params(
        self, tensordict: Any, tensordict_out: Any = None, **kwargs: Any
    ) -> TensorDictBase:
        """Run all the modules but the last."""
        *earlier, _ = self
        result = tensordict if tensordict_out is None else tensordict.copy()
        kind = interaction_type() or self.default_interaction_type
        # Other threads must not see this, and the compiler cannot ask which thread it is in.
        with set_interaction_type(kind, thread_local=not torch.compiler.is_compiling()):
            for module in earlier:
                result = self._step(module, result, kwargs)
        if tensordict_out is None:
            return result
        copy_entries(result, tensordict_out, keys_of_chain(earlier)[1])
        return tensordict_out

    def build_dist_from_params(self, tensordict: Any) -> Distribution:
        """Return the last distribution, from parameters that are already computed."""
        last = self._last_sampler()
        if isinstance(last, ProbabilisticTensorDictSequential):
            return last.build_dist_from_params(tensordict)
        return last.get_dist(tensordict)

    def get_dist(self, tensordict: Any, tensordict_out: Any = None, **kwargs: Any) -> Distribution:
        """Compute the parameters from an input, and return the distribution."""
        if self.return_composite:
            return self._joint(tensordict, None)
        params = self.get_dist_params(tensordict, tensordict_out, **kwargs)
        last = self._last_sampler()
        if tensordict_out is not None:  # It lacks the parameters that the input itself holds.
            params = tensordict.copy()
            copy_entries(tensordict_out, params, keys_of_chain(list(self)[:-1])[1])
        if isinstance(last, ProbabilisticTensorDictSequential):
            return last.get_dist(params, **kwargs)
        return self.build_dist_from_params(params)

    def _joint(self, tensordict: Any, given: Any) -> CompositeDistribution:
        """All the distributions, each conditional on the earlier samples in `given` or on draws."""
        self._last_sampler()
        components: dict[Key, Distribution] = {}
        result = self._collect(tensordict.copy(), given, components, run_last=False)
        return CompositeDistribution.from_distributions(result, components)

    def _collect(self, result: Any, given: Any, components: dict[Key, Any], run_last: bool) -> Any:
        for position, module in enumerate(self, 1):
            run = run_last or position < len(self)
            if not _samples(module):
                result = self._run(module, result)
                continue
            if isinstance(module, ProbabilisticTensorDictSequential) and module.return_composite:
                result = module._collect(result, given, components, run)
                continue
            dist = module.get_dist(result)
            is_composite = isinstance(dist, CompositeDistribution)
            own = dist.dists if is_composite else {module.dist_sample_keys[0]: dist}
            components.update(own)
            # Given samples already have the dimensions that `num_samples` would add.
            if run and (given is None or not module.num_samples):
                result = self._run(module, result)
            if given is not None:
                copy_entries(given, result, own)
        return result

    def log_prob(
        self,
        tensordict: Any,
        tensordict_out: Any = None,
        *,
        dist: Distribution | None = None,
        **kwargs: Any,
    ) -> torch.Tensor | TensorDictBase:
        """Score the samples that a tensordict holds."""
        if tensordict_out is not None:
            tensordict = tensordict.copy()
        if self.return_composite:
            if dist is None:
                dist = self._joint(tensordict, tensordict)
            scores = dist.log_prob(tensordict, **kwargs)
            if isinstance(scores, Node):
                self._rename_log_probs(scores)
            return scores
        last = self._last_sampler()
        if dist is None and type(last).log_prob is ProbabilisticTensorDictModule.log_prob:
            return last.log_prob(tensordict, dist=self.get_dist(tensordict, **kwargs))
        if dist is None and isinstance(last, ProbabilisticTensorDictSequential):
            return last.log_prob(self.get_dist_params(tensordict), **kwargs)
        return last.log_prob(
            tensordict, dist=self.get_dist(tensordict) if dist is None else dist, **kwargs
        )

    def _rename_log_probs(self, scores: Any) -> None:
        for module in self._samplers():
            if isinstance(module, ProbabilisticTensorDictSequential):
                module._rename_log_probs(scores)
            elif not module._composite_lp_aggreate_at_init:  # Else its one key is for the sum.
                rename_log_probs(scores, module._out_keys, module._log_prob_keys)

    def _dist_sample(
        self,
        dist: Distribution,
        interaction_type: InteractionType | None = None,
        *,
        generator: Generator | None = None,
    ) -> Any:
        return self._last_sampler()._dist_sample(dist, interaction_type, generator=generator)


def _samples(module: Any) -> bool:
    return isinstance(module, (ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential))


def _written_by(earlier: list[Any], last: Any) -> bool:
    """Whether the earlier modules write all the samples of the last one."""
    keys, written = last.dist_sample_keys, []
    for module in earlier:
        written += module.out_keys
    for key in keys:
        if key not in written:
            return False
    return bool(keys)
