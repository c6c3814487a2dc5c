"""Modules that run in turn."""

from ._sequential import TensorDictSequential

__all__ = ["TensorDictSequential"]
