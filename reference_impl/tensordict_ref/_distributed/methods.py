"""This topic's methods, as one base class."""

from .pairwise import Pairwise
from .parcels import Parcels
from .reducing import Reducing


class DistributedMethods(Pairwise, Parcels, Reducing):
    pass
