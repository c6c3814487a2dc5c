"""This topic's public names."""

from .repeating import expand_as_right, expand_right

__all__ = ["expand_as_right", "expand_right"]
