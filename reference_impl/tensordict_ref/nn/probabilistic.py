"""Modules that sample from distributions."""

from ._generators import use_generator as _use_generator  # noqa: F401
from ._interaction import InteractionType, interaction_type, set_interaction_type
from ._sampler import ProbabilisticTensorDictModule
from ._sampler_sequential import ProbabilisticTensorDictSequential

__all__ = [
    "InteractionType",
    "ProbabilisticTensorDictModule",
    "ProbabilisticTensorDictSequential",
    "interaction_type",
    "set_interaction_type",
]
