"""A tensordict of parameters."""

from .._params.container import TensorDictParams

__all__ = ["TensorDictParams"]
