"""Where upstream's pickles look for the class."""

from ._kinds.lazy.stack import LazyStackedTensorDict

__all__ = ["LazyStackedTensorDict"]
