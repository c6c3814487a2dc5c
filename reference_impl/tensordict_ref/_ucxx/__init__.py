"""Streams of tensordicts over UCXX."""

from .pipe import TensorDictPipe
from .server import TensorDictServer

__all__ = ["TensorDictPipe", "TensorDictServer"]
