"""A private module path that dependents import."""

from ._core.collection import TensorCollection

__all__ = ["TensorCollection"]
