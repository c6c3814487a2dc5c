"""The public base classes, assembled from the topics."""

from __future__ import annotations

from collections.abc import MutableMapping
from typing import Any

from .._combining.methods import CombiningMethods
from .._consolidated.methods import ConsolidatedMethods
from .._conversion.methods import ConversionMethods
from .._distributed.methods import DistributedMethods
from .._lazy.methods import LazyMethods
from .._math.methods import MathMethods
from .._non_tensor.methods import NonTensorMethods
from .._params.methods import ParamsMethods
from .._storage.methods import StorageMethods
from .._stores.methods import StoresMethods
from .._tabular.methods import TabularMethods
from .._tensorclass.methods import TensorclassMethods
from .torch_functions import TorchFunctions


class TensorCollection(
    CombiningMethods,
    ConsolidatedMethods,
    ConversionMethods,
    DistributedMethods,
    LazyMethods,
    MathMethods,
    NonTensorMethods,
    ParamsMethods,
    StorageMethods,
    StoresMethods,
    TabularMethods,
    TensorclassMethods,
    TorchFunctions,
):
    """The abstract class that tensordicts and subclasses of `TensorClass` have in common."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if type(self) is TensorCollection:
            raise NotImplementedError("TensorCollection is abstract. Build a TensorDict.")
        if type(self) is TensorDictBase:
            raise TypeError("TensorDictBase is abstract. Build a TensorDict.")
        super().__init__(*args, **kwargs)


class TensorDictBase(TensorCollection):
    """The abstract class from which every kind of tensordict derives."""


# Deriving from the ABC would make each `isinstance` on these classes several times slower.
MutableMapping.register(TensorDictBase)
