"""Tensordicts under the transforms of torch."""
