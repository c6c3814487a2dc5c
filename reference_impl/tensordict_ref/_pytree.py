"""A private module path that dependents import."""

from ._downstream.pytrees import PYTREE_REGISTERED_LAZY_TDS, PYTREE_REGISTERED_TDS

__all__ = ["PYTREE_REGISTERED_LAZY_TDS", "PYTREE_REGISTERED_TDS"]
