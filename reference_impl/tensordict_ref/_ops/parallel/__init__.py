"""Shared memory and process pools."""
