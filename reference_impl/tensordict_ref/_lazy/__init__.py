"""Lazy stacks."""
