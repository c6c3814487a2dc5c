"""This topic's methods, as one base class."""

from .._shape.methods import ShapeMethods


class LazyMethods(ShapeMethods):
    pass
