"""This topic's methods, as one base class."""

from .views import Views


class MappingMethods(Views):
    pass
