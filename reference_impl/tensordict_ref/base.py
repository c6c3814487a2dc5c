"""The base class."""

from . import *  # noqa: F403
