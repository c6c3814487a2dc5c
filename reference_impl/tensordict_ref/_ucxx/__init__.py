"""Streams of tensordicts over UCXX."""

from .._core import builtin
from .pipe import TensorDictPipe
from .server import TensorDictServer

vars(builtin)["TensorDictPipe"] = TensorDictPipe  # For the annotations of `send` and `recv`.

__all__ = ["TensorDictPipe", "TensorDictServer"]
