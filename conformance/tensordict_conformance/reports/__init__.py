"""Saved results: reading them, scoring them, and showing them to people and to CI."""

from .files import read_matrix, read_results
from .saved import Outcome, Results, verdict

__all__ = ["Outcome", "Results", "read_matrix", "read_results", "verdict"]
