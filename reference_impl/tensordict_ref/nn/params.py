"""A tensordict of parameters."""

from .._kinds.params.container import TensorDictParams

__all__ = ["TensorDictParams"]
