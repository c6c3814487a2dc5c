"""Where upstream's pickles look for the class."""

from ._kinds.dense import TensorDict

__all__ = ["TensorDict"]
