"""Conversion to and from other containers."""
