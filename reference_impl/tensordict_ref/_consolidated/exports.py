"""This topic's public names."""

from .methods import from_consolidated

__all__ = ["from_consolidated"]
