"""The NumPy example on JAX's arrays, which cannot be written in place."""

import jax
import jax.numpy as jnp
import numpy_tensordict
from numpy_tensordict import TensorDictBase, cat, is_tensor_collection, stack

__all__ = ["TensorDict", "TensorDictBase", "cat", "is_tensor_collection", "stack"]
__version__ = numpy_tensordict.__version__


class TensorDict(TensorDictBase):
    xp = jnp
    array_type = jax.Array
