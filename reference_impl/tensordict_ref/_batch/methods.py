"""This topic's methods, as one base class."""

from .printing import Printing


class BatchMethods(Printing):
    pass
