"""Saving, loading and consolidating."""
