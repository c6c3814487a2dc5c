"""This topic's methods, as one base class."""

from .dicts import Dicts


class MappingMethods(Dicts):
    pass
