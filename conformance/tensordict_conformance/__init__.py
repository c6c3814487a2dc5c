"""Runs the cases of the spec on a backend. Only workers import torch or the backend."""

from .backends import ArrayBackend, Backend
from .model.errors import CannotRun

__all__ = ["ArrayBackend", "Backend", "CannotRun"]
