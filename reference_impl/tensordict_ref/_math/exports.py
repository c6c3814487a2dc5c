"""This topic's public names."""

from .dtypes import is_bool, is_floating, is_inexact, is_integer

__all__ = ["is_bool", "is_floating", "is_inexact", "is_integer"]
