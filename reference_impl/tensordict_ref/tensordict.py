"""The names that upstream offers under this path."""

from . import *  # noqa: F403
