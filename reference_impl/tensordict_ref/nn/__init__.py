"""Neural-network modules that read and write tensordicts."""

# ruff: noqa: F403
from .._ops.mapping.building import make_tensordict  # noqa: F401
from . import functional_modules  # noqa: F401
from .common import *
from .cudagraphs import *
from .distributions import (  # noqa: F401
    AddStateIndependentNormalScale,
    CompositeDistribution,
    NormalParamExtractor,
    OneHotCategorical,
    TruncatedNormal,
    rand_one_hot,
)
from .ensemble import *
from .params import *
from .probabilistic import *
from .sequence import *
from .tensorclass_module import *
from .utils import *

# Without the submodules, whose names (`params`, `utils`) a star import must not take.
__all__ = [name for name, value in vars().copy().items() if callable(value)]
