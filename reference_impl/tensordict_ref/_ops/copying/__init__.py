"""Copies and state dicts."""
