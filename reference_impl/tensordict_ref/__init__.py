"""A reference implementation of the TensorDict API."""

# ruff: noqa: F401, F403, I001
from ._core.collection import TensorCollection, TensorDictBase
from ._core.node import NO_DEFAULT
from ._mapping.exports import *
from ._batch.exports import *
from ._indexing.exports import *
from ._shape.exports import *
from ._lazy.exports import *
from ._non_tensor.exports import *
from ._tensorclass.exports import *
from ._math.exports import *
from ._params.exports import *
from ._combining.exports import *
from ._conversion.exports import *
from ._storage.exports import *
from ._stores.exports import *
from ._consolidated.exports import *
from ._tabular.exports import *
from ._distributed.exports import *
from ._parallel.exports import *
from ._dropin import *
from .nn import TensorClassModuleBase, TensorClassModuleWrapper, as_tensordict_module
from . import _downstream, base, nn, utils

__all__ = [n for n in dir() if not n.startswith("_") and n not in ("base", "nn", "utils")] + [
    "__version__"
] * ("__version__" in dir())
