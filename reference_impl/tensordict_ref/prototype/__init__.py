"""Features whose interface may change without a deprecation period."""

from .fx import symbolic_trace

__all__ = ["symbolic_trace"]
