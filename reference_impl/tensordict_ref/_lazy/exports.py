"""This topic's public names."""

from .stack import LazyStackedTensorDict

__all__ = ["LazyStackedTensorDict"]
