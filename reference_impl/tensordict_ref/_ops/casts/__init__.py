"""Dtypes, devices and memory."""
