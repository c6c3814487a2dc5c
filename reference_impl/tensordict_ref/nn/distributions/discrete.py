"""Categories as one-hot vectors."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.distributions import Categorical, RelaxedOneHotCategorical

from ._values import Shape, as_size

__all__ = ["OneHotCategorical"]


def _one_hot(index: Tensor, size: int) -> Tensor:
    # `functional.one_hot` reads the values to check them, which vmap cannot do.
    return (index.unsqueeze(-1) == torch.arange(size, device=index.device)).long()


def rand_one_hot(values: Tensor, do_softmax: bool = True) -> Tensor:
    """Draw one category for each row, as a one-hot vector."""
    edges = (values.softmax(-1) if do_softmax else values).cumsum(-1)
    total = edges[..., -1:]
    # Scaled by the total, so that rounding cannot leave the point beyond the last category.
    point = torch.rand_like(total) * total
    return _one_hot((edges[..., :-1] <= point).sum(-1), values.shape[-1])


def _without_unit_dim(weights: Tensor | None) -> Tensor | None:
    return None if weights is None else weights.squeeze(-1)


class OneHotCategorical(Categorical):
    """A categorical distribution over one-hot vectors of integers."""

    num_params = 1

    def __init__(
        self, logits: Tensor | None = None, probs: Tensor | None = None, **kwargs: Any
    ) -> None:
        super().__init__(_without_unit_dim(probs), _without_unit_dim(logits), **kwargs)

    def log_prob(self, value: Tensor) -> Tensor:
        """Return the log-probability of the category that each vector marks."""
        return super().log_prob(value.argmax(-1))

    @property
    def mode(self) -> Tensor:
        """The most likely category, as a one-hot vector."""
        return _one_hot(self._param.argmax(-1), self._num_events)

    deterministic_sample = mode

    def sample(self, sample_shape: Shape = None) -> Tensor:
        """Draw one-hot vectors."""
        return _one_hot(super().sample(as_size(sample_shape)), self._num_events)

    def rsample(self, sample_shape: Shape = None) -> Tensor:
        """Draw one-hot vectors that carry the gradient of a relaxed sample."""
        relaxed = RelaxedOneHotCategorical(self.logits.new_ones(()), logits=self.logits)
        soft = relaxed.rsample(as_size(sample_shape))
        return _one_hot(soft.argmax(-1), self._num_events) + (soft - soft.detach())
