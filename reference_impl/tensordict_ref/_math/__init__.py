"""Pointwise operations, reductions, casts and autograd."""
