"""Tensordicts with declared fields."""

from ._tensorclass.typed import TypedTensorDict

__all__ = ["TypedTensorDict"]
