"""Modules of tensorclasses."""

from ._typed import TensorClassModuleBase, TensorClassModuleWrapper

__all__ = ["TensorClassModuleBase", "TensorClassModuleWrapper"]
