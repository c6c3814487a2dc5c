"""This topic's public names."""

from .dense import TensorDict
from .views import is_tensor_collection

__all__ = ["TensorDict", "is_tensor_collection"]
