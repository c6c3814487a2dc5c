"""Printed forms, and tools for debugging."""
