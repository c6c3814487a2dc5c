"""Runs the cases of the spec on a backend. Only workers import torch or the backend."""

from .backends import Backend
from .model.errors import CannotRun

__all__ = ["Backend", "CannotRun"]
