"""Stacking, concatenating, padding and packing."""
