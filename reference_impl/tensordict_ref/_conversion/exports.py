"""This topic's public names."""

from .building import from_any, from_namedtuple, from_struct_array, from_tuple
from .pytrees import from_pytree

__all__ = ["from_any", "from_namedtuple", "from_pytree", "from_struct_array", "from_tuple"]
