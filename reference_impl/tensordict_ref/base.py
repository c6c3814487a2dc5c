"""The base class."""

from . import *  # noqa: F403
from ._downstream.functions import _ACCEPTED_CLASSES  # noqa: F401
from ._downstream.listing import _NESTED_TENSORS_AS_LISTS  # noqa: F401
