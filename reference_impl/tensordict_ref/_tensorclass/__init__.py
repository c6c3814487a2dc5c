"""Containers with declared fields."""
