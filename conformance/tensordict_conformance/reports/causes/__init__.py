"""Failures grouped by likely cause, so that one bug reads as one finding."""

from .failures import Failure, failures_in
from .grouping import Finding, by_cause, by_reason

__all__ = ["Failure", "Finding", "by_cause", "by_reason", "failures_in"]
