"""Utilities."""

from . import *  # noqa: F403
