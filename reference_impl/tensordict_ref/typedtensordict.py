"""Tensordicts with declared fields."""

from ._kinds.tensorclass.typed import TypedTensorDict

__all__ = ["TypedTensorDict"]
