"""This topic's public names."""

from torch.nn import Buffer

from .._transforms import vmap
from .container import TensorDictParams
from .reading import from_module, from_modules

__all__ = ["Buffer", "TensorDictParams", "from_module", "from_modules"]

vmap.install()
