"""Tensordicts in memory-mapped directories and archives."""
