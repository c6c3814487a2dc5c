"""A private module path that dependents import."""

from ._base import TensorCollection

__all__ = ["TensorCollection"]
