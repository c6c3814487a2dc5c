"""Distributions, and modules that compute their parameters."""

from .._interaction import InteractionType, set_interaction_type
from .._scales import add_custom_mapping, mappings
from . import continuous, discrete
from .composite import CompositeDistribution
from .continuous import AddStateIndependentNormalScale, Delta, NormalParamExtractor
from .discrete import OneHotCategorical, rand_one_hot
from .truncated_normal import TruncatedNormal

__all__ = [
    "AddStateIndependentNormalScale",
    "CompositeDistribution",
    "Delta",
    "InteractionType",
    "NormalParamExtractor",
    "OneHotCategorical",
    "TruncatedNormal",
    "add_custom_mapping",
    "continuous",
    "discrete",
    "mappings",
    "rand_one_hot",
    "set_interaction_type",
]
