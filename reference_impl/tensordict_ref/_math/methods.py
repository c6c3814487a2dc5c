"""This topic's methods, as one base class."""

from . import losses  # noqa: F401 (it registers torch functions)
from .autograd import Autograd
from .casts import DtypeCasts
from .masks import Masks
from .memory import Memory
from .operators import Operators
from .reductions import Reductions


class MathMethods(Operators, Masks, Reductions, DtypeCasts, Memory, Autograd):
    pass
