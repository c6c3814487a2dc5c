"""Batch sizes and names."""
