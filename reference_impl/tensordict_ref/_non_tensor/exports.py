"""This topic's public names."""

from .data import NonTensorData, NonTensorStack

__all__ = ["NonTensorData", "NonTensorStack"]
