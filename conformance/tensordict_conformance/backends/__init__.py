"""Backends: the plug-in interface, and the ways to name one."""

from .arrays import ArrayBackend
from .plugin import Backend
from .resolve import resolve

__all__ = ["ArrayBackend", "Backend", "resolve"]
