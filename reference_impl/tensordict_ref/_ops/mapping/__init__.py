"""Entries and keys, locking, and the dense container."""
