"""Entries that are not batched tensors."""
