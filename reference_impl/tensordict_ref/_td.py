"""Where upstream's pickles look for the class."""

from ._mapping.dense import TensorDict

__all__ = ["TensorDict"]
