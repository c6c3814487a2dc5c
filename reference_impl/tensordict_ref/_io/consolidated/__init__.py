"""Tensordicts whose leaves are views of one block of bytes, in memory or in a file."""
