"""A module path that holds only a deprecated name."""

import functools

from ._downstream.exports import further_name

__getattr__ = functools.partial(further_name, __name__)
