"""Settings and small helpers for modules."""

from ._dispatch import _set_dispatch_td_nn_modules  # noqa: F401
from ._interaction import composite_lp_aggregate, set_composite_lp_aggregate
from ._scales import add_custom_mapping, biased_softplus, expln, inv_softplus, mappings
from ._skip import (
    _set_skip_existing_None,  # noqa: F401
    set_skip_existing,
    skip_existing,
)

__all__ = [
    "add_custom_mapping",
    "biased_softplus",
    "composite_lp_aggregate",
    "expln",
    "inv_softplus",
    "mappings",
    "set_composite_lp_aggregate",
    "set_skip_existing",
    "skip_existing",
]
