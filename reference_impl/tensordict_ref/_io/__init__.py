"""File and wire formats."""
