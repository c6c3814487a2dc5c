"""Backends: the plug-in interface, and the ways to name one."""

from .plugin import Backend
from .resolve import resolve

__all__ = ["Backend", "resolve"]
