"""The TensorDict specification as data: its model, its loader and the cases that it fixes."""

from .case import Case
from .cases import cases_of, select
from .cross import Cross
from .editions import EDITIONS
from .loader import load
from .model import PROFILES, Entry
from .source import Problem, SpecError
from .spec import Spec

__all__ = [
    "EDITIONS",
    "PROFILES",
    "Case",
    "Cross",
    "Entry",
    "Problem",
    "Spec",
    "SpecError",
    "cases_of",
    "load",
    "select",
]
